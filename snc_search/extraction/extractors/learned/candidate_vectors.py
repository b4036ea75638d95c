"""A vector for every candidate, from no more embeddings than KeyBERT asks for."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from snc_search.extraction.candidates import Candidates, noun_phrases, pooled
from snc_search.extraction.extractors.learned.shortlist import find, tokens_of
from snc_search.extraction.extractors.similarity import vector_rows
from snc_search.text.arrays import Spans, blocks, unit
from snc_search.text.text import Text
from snc_search.text.word_vectors import latent_vectors

DIMENSIONS = 128
BLOCK = 8192


def embedded_phrases(text: Text, candidates: Candidates) -> Spans:
    """Those of KeyBERT's phrases that are among the candidates."""
    phrases = pooled(text, noun_phrases(text))
    return phrases[find(text, candidates, phrases) >= 0]


@dataclass(frozen=True, eq=False)
class CandidateVectors:
    """The candidates' vectors, held as mixtures because all of them at once would fill the memory.

    A noun phrase has its own embedding. Another candidate is the mean of its stems, and a stem is the
    weighted mean of the noun phrases that hold it.

    Attributes:
        basis: The vectors of the documents, the noun phrases and the stems.
        mixture: Each candidate's weights over the basis.
        embedded: Whether each candidate has its own embedding.
    """

    basis: np.ndarray
    mixture: csr_array
    embedded: np.ndarray

    @classmethod
    def of(cls, text: Text, candidates: Candidates, vectors: list[np.ndarray]) -> Self:
        given = _reduced(vectors)
        phrases = embedded_phrases(text, candidates)
        rows = vector_rows(text, phrases)
        tokens, phrase = tokens_of(phrases)
        # The shorter a phrase, the more it says about each of its words.
        weights = (phrases.length[phrase] ** -3.0).astype(np.float32)
        holders = csr_array(
            (weights, (text.stems.codes[tokens], rows[phrase])), shape=(len(text.stems.values), len(given))
        )
        basis = np.concatenate([given, unit(holders @ given)])

        own = find(text, phrases, candidates)
        embedded = own >= 0
        tokens, candidate = tokens_of(candidates)
        columns = len(given) + text.stems.codes[tokens]
        columns[embedded[candidate]] = rows[own[candidate[embedded[candidate]]]]
        shares = (1 / candidates.length[candidate]).astype(np.float32)
        return cls(basis, csr_array((shares, (candidate, columns)), (len(candidates), len(basis))), embedded)

    @classmethod
    def of_words(cls, text: Text, candidates: Candidates) -> Self:
        """With no model: each candidate is the mean of its stems, as the corpus uses them."""
        basis, (tokens, candidate) = np.concatenate(latent_vectors(text)), tokens_of(candidates)
        entries = np.ones(len(tokens), np.float32), (candidate, len(text.documents) + text.stems.codes[tokens])
        return cls(basis, csr_array(entries, (len(candidates), len(basis))), np.zeros(len(candidates), bool))

    def of_rows(self, rows: np.ndarray) -> np.ndarray:
        return unit(self.mixture[rows] @ self.basis)

    def cosines(self, document: np.ndarray) -> np.ndarray:
        """The cosine of each candidate with its document."""
        parts = blocks(np.arange(len(document)))
        return np.concatenate([np.vecdot(self.of_rows(rows), self.basis[document[rows]]) for rows in parts])


def _reduced(vectors: list[np.ndarray]) -> np.ndarray:
    """Project onto the main axes of a sample."""
    sample = np.array(vectors[:: 1 + len(vectors) // BLOCK])
    axes = np.linalg.eigh(sample.T @ sample).eigenvectors[:, -DIMENSIONS:]
    starts = range(0, len(vectors), BLOCK)
    return np.concatenate([unit(np.array(vectors[start : start + BLOCK]) @ axes) for start in starts])
