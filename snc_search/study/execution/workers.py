"""Hands tasks to executors, cheapest first."""

import asyncio
import heapq
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from contextvars import ContextVar
from itertools import count
from typing import Any

from snc_search.errors import SncSearchError
from snc_search.study.execution.resident import Lacking, Resident, call_with_residents, sending

ATTEMPTS = 3
TASK_SECONDS: ContextVar[list[float]] = ContextVar("TASK_SECONDS")  # gets the time of each task run in its context


class Workers:
    """A fixed number of lanes, each running one task at a time on an executor from `start`.

    `place` is a cluster's address, or empty for this machine.
    """

    def __init__(self, start: Callable[[], Executor], lanes: int, place: str = "") -> None:
        self.lanes, self.place = lanes, place
        self._start = start
        self._executors: dict[int, Executor] = {}
        self._free = list(range(lanes))
        self._waiting: list[tuple[int, int, asyncio.Future[int]]] = []
        self._arrivals = count()
        self._for_large: Workers | None = None

    @property
    def is_cold(self) -> bool:
        return not self._executors

    async def run(self, cost: int, function: Callable[..., Any], /, *arguments: Any) -> Any:
        if (
            self.lanes > 1
            and not self.place
            and any(isinstance(each, Resident) and each.is_large for each in arguments)
        ):
            self._for_large = self._for_large or Workers(self._start, 1)
            return await self._for_large.run(cost, function, *arguments)
        lane = await self._acquire(cost)
        try:
            for _ in range(ATTEMPTS):
                if lane not in self._executors:
                    self._executors[lane] = self._start()
                try:
                    return await _call(self._executors[lane], function, arguments)
                except asyncio.CancelledError:
                    if (task := asyncio.current_task()) and task.cancelling():
                        raise
                    raise SncSearchError(f"The scheduler at {self.place} was lost.") from None
                except BrokenExecutor:
                    self._executors.pop(lane).shutdown(wait=False)
            raise SncSearchError(f"A worker died {ATTEMPTS} times on this stage. If memory ran out, use fewer --jobs.")
        finally:
            self._release(lane)

    def close(self) -> None:
        for executor in self._executors.values():
            executor.shutdown()
        if self._for_large:
            self._for_large.close()

    async def _acquire(self, cost: int) -> int:
        if self._free:
            return self._free.pop()
        turn: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (cost, next(self._arrivals), turn))
        return await turn

    def _release(self, lane: int) -> None:
        while self._waiting:
            turn = heapq.heappop(self._waiting)[2]
            if not turn.done():
                return turn.set_result(lane)
        return self._free.append(lane)


async def _call(executor: Executor, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    wanted: set[str] = set()
    while True:
        answer, seconds = await asyncio.wrap_future(executor.submit(_timed, function, sending(arguments, wanted)))
        if not isinstance(answer, Lacking):
            TASK_SECONDS.get([]).append(seconds)
            return answer
        wanted |= answer.keys


def _timed(function: Callable[..., Any], arguments: list[Any]) -> tuple[Any, float]:
    """The clock runs in the worker, so that waiting for one does not count."""
    start = time.perf_counter()
    answer = call_with_residents(function, arguments)
    return answer, time.perf_counter() - start
