"""Folders of results."""

from snc_search.folders.listing import Edition, results_in
from snc_search.folders.writing import USUAL_PLACE, holds_results, refuse_overwriting, results_folder, write_results

__all__ = [
    "USUAL_PLACE",
    "Edition",
    "holds_results",
    "refuse_overwriting",
    "results_folder",
    "results_in",
    "write_results",
]
