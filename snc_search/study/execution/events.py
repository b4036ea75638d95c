"""What work tells its listeners while it runs."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Event:
    @property
    def topic(self) -> object:
        """An event makes earlier ones of its topic needless."""
        return self


@dataclass(frozen=True)
class Note(Event):
    """A line for the user. An `important` one, such as where their data goes, is for those who want no progress too."""

    message: str
    important: bool = False


@dataclass(frozen=True)
class Progress(Event):
    task: str
    done: float
    total: float

    @property
    def topic(self) -> object:
        return self.task


Listener = Callable[[Event], None]  # may be called from any thread
