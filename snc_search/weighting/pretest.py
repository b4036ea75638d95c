"""The pretest: a measure must link exactly the phrases that share a document."""

from math import sqrt

import numpy as np

from snc_search.extraction.matrix import Matrix
from snc_search.weighting.measures import shared_documents


def veracity(weights: np.ndarray, matrix: Matrix) -> float:
    """Correlate "weight > 0" with "share a document" over all pairs of different phrases.

    Returns:
        The Matthews correlation, (TP × TN − FP × FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN)): exactly 1
        when the two agree everywhere, and otherwise 0 when the denominator is.
    """
    pairs = np.triu_indices(len(weights), 1)
    linked, sharing = weights[pairs] > 0, shared_documents(matrix)[pairs] > 0
    # As Python integers, since the denominator overflows 64 bits at some hundreds of vertices.
    tn, fn, fp, tp = np.bincount(2 * linked + sharing, minlength=4).tolist()
    if fp == fn == 0:
        return 1.0
    denominator = sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    return (tp * tn - fp * fn) / denominator if denominator else 0.0
