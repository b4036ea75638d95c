"""How a search tells its user what it is doing."""


class Progress:
    """Says nothing. A subclass shows it; calls may come from any thread."""

    def say(self, message: str) -> None:
        """Something worth a line of its own."""

    def advance(self, task: str, done: float, total: float) -> None:
        """A task has come this far."""
