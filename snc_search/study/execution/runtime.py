"""What outlives one piece of work: the warm workers, the cache, and the event loop that drives them."""

import asyncio
import threading
from collections import defaultdict

from snc_search.study.execution.cache import Cache
from snc_search.study.execution.processes import Process
from snc_search.study.execution.workers import Workers


class Runtime:
    """The loop has a thread of its own, which leaves the caller's free to keep the record."""

    def __init__(self, cache: Cache, workers: Workers) -> None:
        self.cache, self.workers = cache, workers
        self.gpu = Workers(Process, 1)  # one copy of a model on the GPU, not one for each core
        self.turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(_cancel_all(), self.loop).result()
        self.workers.close()
        self.gpu.close()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()
        self.cache.close()


async def _cancel_all() -> None:
    tasks = asyncio.all_tasks() - {asyncio.current_task()}
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
