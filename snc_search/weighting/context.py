"""The measure that links phrases which meet more often than chance, in documents on one subject."""

import numpy as np

from snc_search.extraction.matrix import Matrix
from snc_search.extraction.surprise import surprise
from snc_search.methods import method
from snc_search.text.arrays import unit
from snc_search.text.document_vectors import DocumentVectors
from snc_search.weighting.measures import mirrored, shared_documents

SHARPNESS = 3
BY_SHARED_DOCUMENTS = [0, 0.01, 0.3, 1]
WITHIN_CHANCE, CHANCE_DISCOUNT = 1.9, 0.3


@method(needs=("vectors",))
def context(matrix: Matrix, vectors: DocumentVectors) -> np.ndarray:
    """How surely two phrases meet more often than chance, times how alike their documents are.

    The weight is softplus(z) × exp(3 (cosine of their centroids − 1)), z being the surprise at their shared documents.
    It is discounted where those are one or two, or within chance. Near copies count as one document.
    """
    holders, weights = (matrix.sparse() > 0).astype(float), vectors.weights
    shared = (holders.T @ (holders * weights[:, None])).toarray()
    z = surprise(shared, np.outer(shared.diagonal(), shared.diagonal()) / max(1, weights.sum()))
    centroids = unit(holders.T @ (vectors.points * weights[:, None]))
    likeness = np.exp(SHARPNESS * (centroids @ centroids.T - 1))
    trust = np.take(BY_SHARED_DOCUMENTS, shared_documents(matrix), mode="clip")
    return mirrored(np.logaddexp(0, z) * likeness * trust * np.where(z > WITHIN_CHANCE, 1, CHANCE_DISCOUNT))
