"""Documents that are nearly the same text, found in linear time by MinHash."""

import numpy as np
from scipy.sparse import csr_array

from snc_search.text.arrays import Spans
from snc_search.text.text import Text

SHINGLE_WORDS = 3
HASHES = 48
LEAST_OVERLAP = 0.4


def near_copies(text: Text) -> np.ndarray:
    """Each document's group, numbered in order of appearance. Copies share much of their runs of three words."""
    from scipy.sparse.csgraph import connected_components

    signatures = _signatures(text)
    documents, pairs = np.arange(len(signatures)), []
    for band in signatures.reshape(len(signatures), -1, 2).sum(2).T:
        # Each document is compared with the first that has the same two hashes.
        _, first, bucket = np.unique(band, return_index=True, return_inverse=True)
        alike = (signatures == signatures[first[bucket]]).mean(1) >= LEAST_OVERLAP
        pairs.append([documents[alike], first[bucket][alike]])
    one, other = np.concatenate(pairs, axis=1)
    links = csr_array((np.ones(len(one)), (one, other)), shape=(len(documents), len(documents)))
    return connected_components(links, directed=False)[1]


def _signatures(text: Text) -> np.ndarray:
    """Two documents agree in a column as often as their shingles overlap (Jaccard)."""
    tokens = np.arange(len(text.document))
    shingles = text.keys(Spans(tokens, np.minimum(SHINGLE_WORDS, text.starts[text.document + 1] - tokens)))
    odd_factors = np.random.default_rng(0).integers(2**63, size=HASHES, dtype=np.uint64) * 2 + 1
    signatures = np.zeros((len(text.documents), HASHES), np.uint64)
    filled = np.diff(text.starts) > 0
    for column, factor in enumerate(odd_factors):
        signatures[filled, column] = np.minimum.reduceat(shingles * factor, text.starts[:-1][filled])
    return signatures
