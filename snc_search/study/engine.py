"""Runs a tree of cached computations on the workers, each node once."""

import asyncio
import threading
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from snc_search.codec import digest
from snc_search.study.cache import Cache
from snc_search.study.processes import Process
from snc_search.study.progress import Progress
from snc_search.study.workers import Workers

T = TypeVar("T")
BATCH_EFFORT = 80_000
LONG_SECONDS = 60


@dataclass(frozen=True, eq=False)
class Piecework:
    """Work whose answers are cached item by item, and saved as it goes.

    Attributes:
        identity: With an item, everything that its answer depends on.
        function: Turns a list of items into a list of answers of type `kind`.
        effort: About how many characters each item is.
    """

    title: str
    identity: str
    function: Callable[[list[Any]], list[Any]]
    kind: type
    items: list[Any]
    effort: list[int]
    cost: int = 0
    on_gpu: bool = False


class Engine:
    """An event loop in a thread of its own, which leaves the caller's thread free to keep the record."""

    def __init__(self, cache: Cache, workers: Workers, progress: Progress) -> None:
        self.cache, self.workers, self.progress = cache, workers, progress
        self._gpu = Workers(Process, 1)  # one copy of a model on the GPU, not one for each core
        self._nodes: dict[str, asyncio.Task[Any]] = {}
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.submit(self._cancel()).result()
        self.workers.close()
        self._gpu.close()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self.cache.close()

    def submit(self, coroutine: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    async def node(self, key: str, kind: type[T], compute: Callable[[], Awaitable[T]], keep: bool = True) -> T:
        """The value for a key: from memory, from the cache, or computed. `keep` holds it in memory."""

        async def resolve() -> T:
            value = self.cache.get([key], kind).get(key)
            if value is None:
                value = await compute()
                self.cache.put({key: value})
            if not keep:
                del self._nodes[key]
            return value

        if key not in self._nodes:
            self._nodes[key] = asyncio.create_task(resolve())
        return await self._nodes[key]

    async def answers(self, work: Piecework) -> list[Any]:
        """Each item's answer, computing only the distinct items that the cache lacks."""
        keys = [digest(work.identity, item) for item in work.items]
        # Work for one model takes turns, so that the later finds what the earlier has done.
        async with self._turns[work.identity]:
            known = self.cache.get(set(keys), work.kind)
            missing = {key: number for number, key in enumerate(keys) if key not in known}
            workers = self._gpu if work.on_gpu and not self.workers.place else self.workers
            meter = _Meter(self.progress, work.title, sum(work.effort[i] for i in missing.values()), workers.lanes)
            batches = _batches(list(missing.values()), work.effort)

            async def lane() -> None:
                for batch in batches:
                    found = await workers.run(work.cost, work.function, [work.items[i] for i in batch])
                    entries = dict(zip((keys[i] for i in batch), found, strict=True))
                    self.cache.put(entries)
                    known.update(entries)
                    meter.add(sum(work.effort[i] for i in batch))

            # More than there are lanes, so that a batch is always waiting its turn.
            ends = await asyncio.gather(*(lane() for _ in range(2 * workers.lanes)), return_exceptions=True)
        for end in ends:
            if end is not None:
                raise end
        return [known[key] for key in keys]

    async def _cancel(self) -> None:
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _batches(numbers: list[int], effort: list[int]) -> Iterator[list[int]]:
    """Batches of like items and about equal effort, the longest items first."""
    batch, size = [], 0
    for number in sorted(numbers, key=effort.__getitem__, reverse=True):
        batch.append(number)
        size += effort[number]
        if size >= BATCH_EFFORT:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Meter:
    """Moves a progress bar, and says once how long a slow task should take."""

    def __init__(self, progress: Progress, title: str, total: int, lanes: int) -> None:
        self._progress, self._title, self._total, self._lanes = progress, title, total, lanes
        self._marks: list[tuple[float, int]] = []
        self._done = 0
        if total:
            progress.advance(title, 0, total)

    def add(self, effort: int) -> None:
        self._done += effort
        self._progress.advance(self._title, self._done, self._total)
        self._marks.append((time.monotonic(), self._done))
        # Each lane's first batch also loads the model, so the pace is taken from the next two.
        if len(self._marks) == 3 * self._lanes:
            (then, before), (now, _) = self._marks[self._lanes - 1], self._marks[-1]
            remaining = (self._total - self._done) * (now - then) / (self._done - before)
            if remaining > LONG_SECONDS:
                self._progress.say(
                    f"{self._title}: about {remaining / 60:.0f} min to go. Ctrl-C is safe: the same command carries on."
                )
