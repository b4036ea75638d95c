"""Work that goes on in the background, and can be followed and cancelled."""

import threading
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import suppress
from itertools import count

from snc_search.errors import CancelledError
from snc_search.report.terminal.progress import terminal_listener
from snc_search.study.execution.engine import Engine
from snc_search.study.execution.events import Event, Listener

WAKE_SECONDS = 0.2  # on Windows, Ctrl-C does not end a wait
STOP_SECONDS = 5


class Job[T]:
    def __init__(self, start_engine: Callable[[Listener], Engine], work: Callable[[Engine], T]) -> None:
        self._latest: dict[object, tuple[int, Event]] = {}
        self._numbers = count(1)
        self._changed = threading.Condition()
        self._engine: futures.Future[Engine] = futures.Future()
        self._result: futures.Future[T] = futures.Future()
        threading.Thread(target=self._run, args=(start_engine, work), daemon=True).start()

    @property
    def done(self) -> bool:
        return self._result.done()

    def latest(self) -> list[Event]:
        """All that has happened so far, less what later events have made needless."""
        with self._changed:
            return [event for _, event in self._latest.values()]

    def events(self) -> Iterator[Event]:
        """Those, and then each new one until the work ends. Any number of listeners may call this."""
        seen, ended = 0, False
        while not ended:
            with self._changed:
                ended = self.done
                if not (new := [each for each in self._latest.values() if each[0] > seen]) and not ended:
                    self._changed.wait(WAKE_SECONDS)
            seen = new[-1][0] if new else seen
            yield from (event for _, event in new)

    def result(self) -> T:
        """Wait for the end. This raises the work's own error, or CancelledError."""
        while not futures.wait([self._result], WAKE_SECONDS).done:
            pass
        return self._result.result()

    def cancel(self) -> None:
        """Stop soon. Nothing finished is lost, and starting the same work again carries on."""
        self._engine.add_done_callback(lambda engine: engine.result().cancel())

    def follow(self, progress: bool = True) -> T:
        """Show the events in the terminal, and return the result. Ctrl-C cancels."""
        try:
            with terminal_listener(progress) as show:
                for event in self.events():
                    show(event)
        except BaseException:
            self.cancel()
            with suppress(Exception):
                self._result.result(STOP_SECONDS)
            raise
        return self.result()

    def _emit(self, event: Event) -> None:
        with self._changed:
            self._latest.pop(event.topic, None)
            self._latest[event.topic] = next(self._numbers), event
            self._changed.notify_all()

    def _run(self, start_engine: Callable[[Listener], Engine], work: Callable[[Engine], T]) -> None:
        try:
            self._engine.set_result(engine := start_engine(self._emit))
            try:
                value = work(engine)
            finally:
                engine.cancel()  # after an error, some of its stages may still be running
            self._result.set_result(value)
        except futures.CancelledError:
            self._result.set_exception(CancelledError("Cancelled. Nothing finished is lost."))
        except BaseException as error:
            self._result.set_exception(error)
        with self._changed:
            self._changed.notify_all()
