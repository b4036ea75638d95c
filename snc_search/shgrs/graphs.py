"""The feature linkage graph of each document: weighted vertices, and the edges that sentences give."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, triu

from snc_search.extraction.candidates import places_within
from snc_search.shgrs.features import Features, entries_of
from snc_search.shgrs.lexicon import Lexicon
from snc_search.text.text import Text

MOST_VERTICES = 64
TINY_CORPUS = 20


@dataclass(frozen=True, eq=False)
class Graphs:
    """All documents' graphs end to end. A vertex is one term in one document, and they come by document.

    Attributes:
        terms: Lemmas with their part of speech, like "dog n".
        weight: Each vertex's FW, summing to 1 in a document.
        edges: Pairs of vertices, sorted.
        vertex_of: Each token's vertex, or -1.
    """

    documents: int
    terms: list[str]
    document: np.ndarray
    term: np.ndarray
    weight: np.ndarray
    edges: np.ndarray
    vertex_of: np.ndarray


def graphs_of(text: Text, features: Features, lexicon: Lexicon, most: int = MOST_VERTICES) -> Graphs:
    """FW = (1 + ln f) × idf, for the heaviest terms that two documents share. A tiny corpus keeps all terms."""
    tokens, documents = np.flatnonzero(features.role), len(text.documents)
    entries = entries_of(text, lexicon, tokens)
    size = max(1, len(entries.values))
    pairs, pair, counts = np.unique(
        text.document[tokens] * size + entries.codes, return_inverse=True, return_counts=True
    )
    document, term = np.divmod(pairs, size)
    df = np.bincount(term)[term]
    idf = np.log(1 + documents / df) if documents < TINY_CORPUS else np.log(documents / df) * (df > 1)
    weight = (1 + np.log(counts)) * idf
    order = np.lexsort((-weight, document))
    kept = order[(places_within(np.bincount(document)) < most) & (weight[order] > 0)]

    number = np.full(len(pairs), -1)
    number[kept] = np.arange(len(kept))
    vertex_of = np.full(len(features.role), -1)
    vertex_of[tokens] = number[pair]
    used, term = np.unique(term[kept], return_inverse=True)
    weight = weight[kept] / np.bincount(document[kept], weight[kept])[document[kept]]
    edges = _structural_edges(text, features, vertex_of, len(kept))
    return Graphs(documents, [entries.values[each] for each in used], document[kept], term, weight, edges, vertex_of)


def _structural_edges(text: Text, features: Features, vertex_of: np.ndarray, vertices: int) -> np.ndarray:
    """The main features of a sentence with each other, and each with its attributes."""

    def ones(rows: np.ndarray, columns: np.ndarray, height: int) -> csr_array:
        kept = (rows >= 0) & (columns >= 0)
        return csr_array((np.ones(kept.sum()), (rows[kept], columns[kept])), shape=(height, vertices))

    main, owned = np.flatnonzero(features.is_main), np.flatnonzero(features.owner >= 0)
    in_sentence = ones(text.sentence[main], vertex_of[main], text.sentence.max(initial=0) + 1)
    attributes = ones(vertex_of[features.owner[owned]], vertex_of[owned], vertices)
    return np.column_stack(
        triu(in_sentence.T @ in_sentence + attributes + attributes.T, 1, "csr").sorted_indices().nonzero()
    )
