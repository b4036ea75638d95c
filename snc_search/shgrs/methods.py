"""SHGRS within the main search: an extractor, an edge measure, and types for a map's edges."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from snc_search.extraction.candidates import inverse_document_frequency, placed_keys, pooled
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.ranking import Ranking, ranked
from snc_search.methods import method
from snc_search.shgrs.features import OBJECT, SUBJECT, features_of
from snc_search.shgrs.wordnet import lexicon
from snc_search.text.arrays import Spans, index_in
from snc_search.text.text import Text
from snc_search.weighting.measures import shared_documents
from snc_search.weighting.network import Network

FLOOR = 0.1
UNTYPED = "co-occurrence"


@method(needs=("tags", "dependencies"))
def shgrs(text: Text) -> Ranking:
    """Subjects and objects, by idf × Σ (1 + their attributes) (El-Said et al. 2015)."""
    features, chunks = features_of(text), text.chunks
    chunks = chunks[np.isin(features.role[chunks.end - 1], [SUBJECT, OBJECT])]
    opens = np.flatnonzero(~text.is_stop & ~text.pos.isin(["DET", "PRON", "PUNCT"]) | (features.role > 0))
    start = opens[opens.searchsorted(chunks.start)]
    spans = Spans(start, chunks.end - start)
    candidates = pooled(text, spans)
    candidate = index_in(placed_keys(text, candidates), placed_keys(text, spans))
    totals = np.bincount(candidate, 1 + features.score[spans.end - 1])
    return ranked(text, candidates, inverse_document_frequency(text, candidates) * totals)


@method(cost=1, needs=("wordnet",))
def mfssr(
    matrix: Matrix, wordnet: str, *, share: Annotated[float, Meta(ge=0.5, le=1, description="λ, the direct part")] = 0.7
) -> np.ndarray:
    """c / √(a × b) × (0.1 + 0.9 × MFsSR), with WordNet.

    MFsSR alone would fail the pretest, in both directions.
    """
    from snc_search.shgrs.relatedness import Mfssr

    measure, shared = Mfssr(lexicon(wordnet), share), shared_documents(matrix)
    counts, weights = np.bincount(matrix.columns, minlength=len(matrix.keys)), np.zeros(shared.shape)
    for a, b in np.argwhere(np.triu(shared, 1)):
        meaning = FLOOR + (1 - FLOOR) * measure.phrases(matrix.labels[a], matrix.labels[b])
        weights[a, b] = weights[b, a] = shared[a, b] / np.sqrt(counts[a] * counts[b]) * meaning
    return weights


def edge_relations(labels: list[str], network: Network, wordnet: str) -> list[str]:
    """Each edge's type, with a vertex's strength as its weight and only its neighbours as targets."""
    from snc_search.shgrs.associations import associate
    from snc_search.shgrs.relatedness import Mfssr

    words = lexicon(wordnet)
    phrases = list(map(Mfssr(words).phrase, labels))
    lemmas = [(words.base_forms(label, "n") or [label])[-1] for label in labels]
    senses = [words.senses_of(phrase.head[0], "n") or phrase.head[1] for phrase in phrases]
    strength = np.bincount(network.edges.ravel(), np.repeat(network.weights, 2), network.vertices)
    found = associate(words, lemmas, senses, strength / strength.sum(), network.adjacency().toarray() > 0)
    return [link[0] if (link := found.relation(a, b)) else UNTYPED for a, b in network.edges]
