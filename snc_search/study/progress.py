"""How a search tells its user what it is doing."""


class Progress:
    """Says nothing. A subclass shows it; calls may come from any thread."""

    def say(self, message: str) -> None:
        """Something worth a line of its own."""

    def warn(self, message: str) -> None:
        """Something that even a user who wants no progress has to know, such as where their data goes."""
        self.say(message)

    def advance(self, task: str, done: float, total: float) -> None:
        """A task has come this far."""
