"""Document vectors from words alone, which need no model."""

import numpy as np
from scipy.sparse import csr_array

from snc_search.text.arrays import unit
from snc_search.text.text import Text

DIMENSIONS = 128


def word_vectors(text: Text) -> np.ndarray:
    """TF-IDF of the stems that documents share, on its main axes (latent semantic analysis)."""
    is_word = ~text.is_stop & text.words.map(lambda word: sum(map(str.isalpha, word)) > 1)
    entries = np.ones(is_word.sum(), np.float32), (text.document[is_word], text.stems.codes[is_word])
    table = csr_array(entries, (len(text.documents), len(text.stems.values)))
    frequency = np.bincount(table.indices, minlength=table.shape[1])
    idf = np.log((1 + table.shape[0]) / (1 + frequency)) * (frequency > 1)
    table.data = ((1 + np.log(table.data)) * idf[table.indices]).astype(np.float32)
    table = csr_array(table / (np.sqrt((table * table).sum(1)) + 1e-9)[:, None])
    # Two rounds of subspace iteration find the main axes well enough, and take linear time.
    basis = np.random.default_rng(0).standard_normal((table.shape[0], DIMENSIONS), np.float32)
    for _ in range(2):
        basis = np.linalg.qr(table @ (table.T @ basis)).Q
    words = table.T @ basis
    values, axes = np.linalg.eigh(words.T @ words)
    return unit(basis @ axes * np.sqrt(np.maximum(values, 0))).astype(np.float32)
