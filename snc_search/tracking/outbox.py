"""Records on their way to an experiment, off the path to the result."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from snc_search.tracking.records import RunRecord


class Batch(NamedTuple):
    group: str
    records: list[RunRecord]
    final: bool

    def replaces(self, earlier: Batch) -> bool:
        covers = {each.key for each in self.records} >= {each.key for each in earlier.records}
        return self.group == earlier.group and (self.final or (covers and not earlier.final))


class Outbox:
    """Sends batches in order, on a thread of its own. One that fails stays, and is tried again with the next.

    Attributes:
        attempt: The latest. It ends when every batch is sent, or with the error of the first that is not.
    """

    def __init__(self, send: Callable[[Batch], None]) -> None:
        self._send, self._thread = send, ThreadPoolExecutor(1)
        self._arrived: deque[Batch] = deque()
        self._unsent: list[Batch] = []
        self.attempt: Future[None] = self._thread.submit(self._send_all)

    def put(self, batch: Batch) -> None:
        self._arrived.append(batch)
        self.attempt.cancel()  # if it has not begun, the next does its work
        self.attempt = self._thread.submit(self._send_all)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _send_all(self) -> None:
        while self._arrived:
            batch = self._arrived.popleft()
            self._unsent = [*(each for each in self._unsent if not batch.replaces(each)), batch]
        while self._unsent:
            self._send(self._unsent[0])
            del self._unsent[0]
