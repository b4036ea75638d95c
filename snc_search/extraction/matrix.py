"""The document-term matrix: what the first stage hands to the second."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array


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
    """

    keys: list[str]
    labels: list[str]
    documents: int
    rows: np.ndarray
    columns: np.ndarray
    scores: np.ndarray
    keyed_by: str = "stems"

    def sparse(self) -> csc_array:
        return csc_array((self.scores, (self.rows, self.columns)), shape=(self.documents, len(self.keys)))
