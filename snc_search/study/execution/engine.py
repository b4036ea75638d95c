"""Runs a tree of cached computations on the workers, each node once."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass
from typing import Any
from weakref import WeakSet

from snc_search.codec import digest
from snc_search.study.execution.events import Listener, Note, Progress
from snc_search.study.execution.runtime import Runtime
from snc_search.study.execution.workers import TASK_SECONDS

BATCH_EFFORT, LEAST_BATCH_EFFORT = 80_000, 10_000
LONG_SECONDS = 60


@dataclass(frozen=True, eq=False)
class ItemizedWork:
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
    """One piece of work on a runtime. It holds its own nodes, and can be cancelled by itself."""

    def __init__(self, runtime: Runtime, emit: Listener) -> None:
        self.cache, self.workers, self.emit = runtime.cache, runtime.workers, emit
        self._runtime = runtime
        self._nodes: dict[str, asyncio.Task[Any]] = {}
        self._seconds: dict[str, float] = {}
        self._submitted: WeakSet[Future[Any]] = WeakSet()
        self._cancelled = False
        self._lock = threading.Lock()

    def submit[T](self, coroutine: Coroutine[Any, Any, T]) -> Future[T]:
        """Start a coroutine from another thread."""
        with self._lock:
            if self._cancelled:
                coroutine.close()
                raise CancelledError
            future = asyncio.run_coroutine_threadsafe(coroutine, self._runtime.loop)
            self._submitted.add(future)
        return future

    def cancel(self) -> None:
        """What is finished stays in the cache. Each worker ends its task, and is then free."""
        with self._lock:
            self._cancelled = True
            for future in list(self._submitted):
                future.cancel()
        self._runtime.loop.call_soon_threadsafe(self._cancel_nodes)

    async def once[T](self, key: str, compute: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Compute a value for the first caller, and give it, or its error, to all."""
        if key not in self._nodes:
            self._nodes[key] = asyncio.create_task(compute())
        return await self._nodes[key]

    async def node[T](self, key: str, kind: type[T], compute: Callable[[], Awaitable[T]], keep: bool = True) -> T:
        """The value for a key: from memory, from the cache, or computed. `keep` holds it in memory."""

        async def resolve() -> T:
            value = self.cache.get([key], kind).get(key)
            if value is None:
                TASK_SECONDS.set([])  # each node is an asyncio task, so the nodes that it asks for have their own
                value = await compute()
                self._seconds[key] = float(sum(TASK_SECONDS.get()))
                self.cache.put({key: value, _seconds_key(key): self._seconds[key]})
            if not keep:
                del self._nodes[key]
            return value

        return await self.once(key, resolve)

    def seconds(self, key: str) -> float:
        """How long the workers spent on a node itself, whenever it was computed. 0 if the cache does not say."""
        if key not in self._seconds:
            self._seconds[key] = self.cache.get([_seconds_key(key)], float).get(_seconds_key(key), 0.0)
        return self._seconds[key]

    async def answers(self, work: ItemizedWork) -> list[Any]:
        """Each item's answer, computing only the distinct items that the cache lacks."""
        keys = [digest(work.identity, item) for item in work.items]
        # Work for one model takes turns, so that the later finds what the earlier has done.
        async with self._runtime.turns[work.identity]:
            known = self.cache.get(set(keys), work.kind)
            missing = {key: number for number, key in enumerate(keys) if key not in known}
            workers = self._runtime.gpu if work.on_gpu and not self.workers.place else self.workers
            meter = _Meter(self.emit, work.title, sum(work.effort[i] for i in missing.values()), workers.lanes)
            batches = _batches(list(missing.values()), work.effort, workers.lanes)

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

    def _cancel_nodes(self) -> None:
        for task in self._nodes.values():
            task.cancel()


def _seconds_key(key: str) -> str:
    return f"{key}/seconds"


def _batches(numbers: list[int], effort: list[int], lanes: int) -> Iterator[list[int]]:
    """Batches of like items, the longest items first. The last batches are smaller, so that the lanes end together."""
    batch, size, remaining = [], 0, sum(effort[number] for number in numbers)
    for number in sorted(numbers, key=effort.__getitem__, reverse=True):
        batch.append(number)
        size += effort[number]
        if size >= min(BATCH_EFFORT, max(LEAST_BATCH_EFFORT, remaining / (2 * lanes))):
            yield batch
            batch, size, remaining = [], 0, remaining - size
    if batch:
        yield batch


class _Meter:
    """Moves a progress bar, and says once how long a slow task should take."""

    def __init__(self, emit: Listener, title: str, total: int, lanes: int) -> None:
        self._emit, self._title, self._total, self._lanes = emit, title, total, lanes
        self._marks: list[tuple[float, int]] = []
        self._done = 0
        if total:
            emit(Progress(title, 0, total))

    def add(self, effort: int) -> None:
        self._done += effort
        self._emit(Progress(self._title, self._done, self._total))
        self._marks.append((time.monotonic(), self._done))
        # Each lane's first batch also loads the model, so the pace is taken from the next two.
        if len(self._marks) == 3 * self._lanes:
            (then, before), (now, _) = self._marks[self._lanes - 1], self._marks[-1]
            remaining = (self._total - self._done) * (now - then) / (self._done - before)
            if remaining > LONG_SECONDS:
                wait = f"about {remaining / 60:.0f} min to go"
                self._emit(Note(f"{self._title}: {wait}. It is safe to stop: starting it again carries on."))
