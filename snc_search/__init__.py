"""Search every keyphrase-network pipeline, and get the best map of your texts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from snc_search.errors import CancelledError, InputError, SncSearchError

if TYPE_CHECKING:
    from snc_search.api.clustering import cluster
    from snc_search.api.corpora import columns, inspect, label
    from snc_search.api.events import Began, Mapped, Standings
    from snc_search.api.relating import relate, relate_pairs, structure
    from snc_search.api.searching import resume, search, search_each, tidy
    from snc_search.api.stored import analyse, cache_size, clear_cache, clusterings, compare, rebuild, searches
    from snc_search.api.workspace import Workspace
    from snc_search.report.results.result import Result
    from snc_search.study.execution.events import Note, Progress

__all__ = [
    "Began",
    "CancelledError",
    "InputError",
    "Mapped",
    "Note",
    "Progress",
    "Result",
    "SncSearchError",
    "Standings",
    "Workspace",
    "analyse",
    "cache_size",
    "clear_cache",
    "cluster",
    "clusterings",
    "columns",
    "compare",
    "inspect",
    "label",
    "rebuild",
    "relate",
    "relate_pairs",
    "resume",
    "search",
    "search_each",
    "searches",
    "structure",
    "tidy",
]
# `searching` comes first, so that a search starts its workers early. Then the quickest to import.
_MODULES = ["searching", "corpora", "relating", "events", "stored", "clustering"]


def __getattr__(name: str) -> Any:
    """Load the interface on first use, so that `--help` and the workers start quickly."""
    for module in _MODULES if name in __all__ else []:
        if found := getattr(import_module(f"snc_search.api.{module}"), name, None):
            return found
    raise AttributeError(f"module 'snc_search' has no attribute {name!r}")
