"""The document-term matrix: what the first stage hands to the second."""

from dataclasses import astuple, dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csc_array

from snc_search.codec import digest

FEWEST_VERTICES = 3


@dataclass(frozen=True, eq=False)
class Matrix:
    """Normalised scores of the chosen phrases. Every entry is above zero, and absence is zero.

    Attributes:
        keys: Each column's stems, in selection order. Column i is vertex i.
        labels: Each column's commonest surface form.
        documents: The number of rows, empty ones included.
        rows: Each entry's document.
        columns: Each entry's phrase.
        scores: Each entry's value.
        keyed_by: Which spans the keys stand for: one of `KEYINGS`.
        subject: Phrases that were left off because the whole corpus is about them.
        holders: For each phrase, all the documents that mention it. The search fills these in.
    """

    keys: list[str]
    labels: list[str]
    documents: int
    rows: np.ndarray
    columns: np.ndarray
    scores: np.ndarray
    keyed_by: str = "stems"
    subject: tuple[str, ...] = ()
    holders: tuple[np.ndarray, ...] = ()

    def sparse(self) -> csc_array:
        return csc_array((self.scores, (self.rows, self.columns)), shape=(self.documents, len(self.keys)))

    def mentions(self) -> csc_array:
        """Documents × phrases: 1 where a document mentions a phrase, whether or not it has a score there."""
        if not self.holders:
            return (self.sparse() > 0).astype(int)
        rows, starts = np.concatenate(self.holders), np.cumsum([0, *map(len, self.holders)])
        return csc_array((np.ones(len(rows), int), rows, starts), shape=(self.documents, len(self.keys)))

    @cached_property
    def digest(self) -> str:
        return digest(astuple(self))
