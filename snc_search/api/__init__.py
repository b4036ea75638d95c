"""The Python interface: the one place that wires the parts together."""

from snc_search.api.corpora import inspect, label
from snc_search.api.searching import resume, search, searches
from snc_search.report.result import Result

__all__ = ["Result", "inspect", "label", "resume", "search", "searches"]
