"""Edge measures: each turns the document-term matrix into symmetric weights with a zero diagonal."""

import numpy as np

from snc_search.extraction.matrix import Matrix


def shared_documents(matrix: Matrix) -> np.ndarray:
    """Count the documents that hold both phrases of each pair. The diagonal counts each phrase's own."""
    present = (matrix.sparse() > 0).astype(np.int64)
    return (present.T @ present).toarray()


def cf(matrix: Matrix) -> np.ndarray:
    """Co-occurrence frequency: the number of documents that two phrases share."""
    return mirrored(shared_documents(matrix).astype(float))


def dice(matrix: Matrix) -> np.ndarray:
    """Shared documents over the mean of the two phrases' document counts.

    The weight is 2c / (a + b), for phrases in a and b documents that share c.
    """
    shared = shared_documents(matrix)
    own = shared.diagonal()
    return _ratio(2 * shared, np.add.outer(own, own))


def jaccard(matrix: Matrix) -> np.ndarray:
    """Shared documents over the documents that hold either phrase.

    The weight is c / (a + b − c), for phrases in a and b documents that share c.
    """
    shared = shared_documents(matrix)
    own = shared.diagonal()
    return _ratio(shared, np.add.outer(own, own) - shared)


def association(matrix: Matrix) -> np.ndarray:
    """Observed over expected co-occurrence, which does not favour frequent phrases.

    The weight is c × N / (a × b), for phrases in a and b of the N documents that share c.
    """
    shared = shared_documents(matrix)
    own = shared.diagonal()
    return _ratio(shared * matrix.documents, np.outer(own, own))


def cosine(matrix: Matrix) -> np.ndarray:
    """Cosine of the angle between two phrases' columns of scores.

    The weight is x·y / (‖x‖ ‖y‖).
    """
    products = _dot_products(matrix)
    norms = np.sqrt(products.diagonal())
    return _ratio(products, np.outer(norms, norms))


def euclidean(matrix: Matrix) -> np.ndarray:
    """Closeness of two phrases' columns of scores in a straight line.

    The weight is 1 − d / max d, with d = ‖x − y‖.
    """
    products = _dot_products(matrix)
    squares = products.diagonal()
    return closeness(np.sqrt(np.maximum(np.add.outer(squares, squares) - 2 * products, 0)))


def closeness(distances: np.ndarray) -> np.ndarray:
    """Turn the distances above the diagonal into weights, 1 − d / max d."""
    return mirrored(1 - distances / (distances.max(initial=0) or 1))


def _dot_products(matrix: Matrix) -> np.ndarray:
    scores = matrix.sparse().astype(float)
    return (scores.T @ scores).toarray()


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """Divide, giving no weight to a phrase that is in no document."""
    return mirrored(np.divide(above, below, out=np.zeros(above.shape), where=below > 0))


def mirrored(square: np.ndarray) -> np.ndarray:
    upper = np.triu(square, 1)
    return upper + upper.T
