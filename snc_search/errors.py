"""The errors that snc-search raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches


class SncSearchError(Exception):
    """Something went wrong, and the message says what and how to mend it."""


class InputError(SncSearchError, ValueError):
    """A file, an option or a space cannot be used as given."""


class UnsupportedError(SncSearchError):
    """The corpus cannot support a method, so its trials are skipped."""


class StoreError(SncSearchError):
    """The store cannot be read or written, so the search stops."""


class CancelledError(SncSearchError):
    """The work was cancelled. What it had finished is kept."""


def did_you_mean(value: str, choices: list[str], likeness: float = 0.6) -> str:
    """A question to add to a message, or nothing if no choice is that close."""
    return "".join(f" Did you mean {name!r}?" for name in get_close_matches(value, choices, 1, likeness))


def unknown(kind: str, value: str, choices: Iterable[str]) -> InputError:
    """Build the error for a name that is not among the valid choices."""
    choices = list(choices)
    guess = did_you_mean(value, choices)
    return InputError(f"Unknown {kind} {value!r}.{guess} Choose from: {', '.join(choices) or '(none)'}.")


def unwritable(path: object, cause: object) -> StoreError:
    return StoreError(
        f"Cannot write {path}: {cause}. Earlier results are intact. "
        "Free some space or use a folder that can be written, and the same command carries on."
    )
