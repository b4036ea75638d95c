"""Searches side by side: which settings do well across them, and how far their maps agree."""

from snc_search.analysis.comparison.searches import Comparison

__all__ = ["Comparison"]
