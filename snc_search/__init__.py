"""Search every keyphrase-network pipeline, and get the best map of your texts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from snc_search.errors import InputError, SncSearchError

if TYPE_CHECKING:
    from snc_search.api import Result, inspect, label, resume, search, searches

__all__ = ["InputError", "Result", "SncSearchError", "inspect", "label", "resume", "search", "searches"]


def __getattr__(name: str) -> Any:
    """Load the interface on first use, so that `--help` and the workers start quickly."""
    if name in __all__:
        return getattr(import_module("snc_search.api"), name)
    raise AttributeError(f"module 'snc_search' has no attribute {name!r}")
