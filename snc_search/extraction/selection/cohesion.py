"""Whether a phrase marks a subject: the documents that have it then resemble each other in their other phrases too."""

import numpy as np
from scipy.sparse import csr_array

PRIOR_PAIRS = 20


def cohesion(documents: np.ndarray, phrases: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """For each wanted phrase: the mean cosine of two documents that have it, over that of any two. At least 1.

    A document is the idf of each of its phrases. The phrase itself is left out of the cosine, and the mean starts from
    `PRIOR_PAIRS` ordinary pairs, so that two like documents prove little.
    """
    documents, counts = np.unique(documents, return_inverse=True)[1], np.bincount(phrases)
    size = documents.max() + 1
    idf = np.log((size + 1) / counts[phrases])
    weights = idf / np.sqrt(np.bincount(documents, idf**2))[documents]
    vectors = csr_array((weights, (documents, phrases)))
    # The square of a sum of vectors holds the cosine of every pair of them, and of each with itself.
    usual = ((vectors.sum(0) ** 2).sum() - size) / (size * (size - 1))
    sums = (vectors[:, wanted] > 0).T @ vectors
    own = np.bincount(phrases, weights) ** 2 - np.bincount(phrases, weights**2)
    cosines = (sums * sums).sum(1) - (counts + own)[wanted]
    pairs = (counts * (counts - 1))[wanted]
    return np.maximum(1, (cosines / usual + PRIOR_PAIRS) / (pairs + PRIOR_PAIRS))
