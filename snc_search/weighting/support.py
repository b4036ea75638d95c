"""The evidence for each link: the documents that mention both of its phrases, against chance."""

from dataclasses import dataclass

import numpy as np

from snc_search.extraction.matrix import Matrix

ALPHA = 0.05


@dataclass(frozen=True, eq=False)
class Support:
    """For each pair: the documents shared, those expected by chance, and the chance of as many (hypergeometric)."""

    documents: np.ndarray
    expected: np.ndarray
    p: np.ndarray


def support(matrix: Matrix, pairs: np.ndarray) -> Support:
    mentions = matrix.mentions()
    shared = (mentions.T @ mentions).toarray()
    (one, other), counts = shared.diagonal()[pairs].T, shared[*pairs.T]
    chances = [upper_tail(c, a, b, matrix.documents) for c, a, b in np.column_stack([counts, one, other]).tolist()]
    return Support(counts, one * other / max(1, matrix.documents), np.array(chances))


def upper_tail(shared: int, one: int, other: int, documents: int) -> float:
    """As scipy.stats.hypergeom.sf(shared - 1, ...), whose import would cost each worker a second."""
    from scipy.special import gammaln

    def log_choose(n: int, k: np.ndarray | int) -> np.ndarray:
        return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)

    counts = np.arange(shared, min(one, other) + 1)
    logs = log_choose(one, counts) + log_choose(documents - one, other - counts) - log_choose(documents, other)
    return min(1.0, float(np.exp(logs).sum()))
