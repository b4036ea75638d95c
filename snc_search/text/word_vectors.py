"""Document vectors from words alone, which need no model."""

import numpy as np
from scipy.sparse import csr_array

from snc_search.text.arrays import unit
from snc_search.text.text import Text

WORDS = "words"  # in place of a model's name
DIMENSIONS = 128
WORDS_WEIGHT = 0.5


def word_vectors(text: Text) -> np.ndarray:
    return latent_vectors(text)[0]


def latent_vectors(text: Text) -> tuple[np.ndarray, np.ndarray]:
    """Of the documents, and of the stems: TF-IDF of the stems that documents share, on its main axes (LSA)."""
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
    documents = unit(basis @ axes * np.sqrt(np.maximum(values, 0)))
    return documents.astype(np.float32), unit(words @ axes).astype(np.float32)


def with_words(embeddings: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Both side by side, each scaled by its spread. The words speak for what a model has not read of a text."""
    embeddings, words = (each / max(0.1, float(np.sqrt(each.var(0).sum()))) for each in (embeddings, words))
    return unit(np.hstack([embeddings, WORDS_WEIGHT * words]))
