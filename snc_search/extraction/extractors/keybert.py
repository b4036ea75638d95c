"""KeyBERT (Grootendorst 2020) over a whole corpus."""

from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from snc_search.extraction.candidates import Candidates, noun_phrases, pooled
from snc_search.extraction.extractors.similarity import Model, document_cosines, documents_and_phrases, vector_rows
from snc_search.extraction.ranking import Ranking, ranked
from snc_search.methods import method
from snc_search.text.neural.encoder import ModelWork
from snc_search.text.text import Text

DIVERSE_PHRASES = 10
CONSIDERED = 100


def _candidates(text: Text) -> Candidates:
    return pooled(text, noun_phrases(text))


def _prepare(text: Text, *, model: str, **_: Any) -> ModelWork:
    return documents_and_phrases(text, _candidates(text), model)


@method(cost=1, prepare=_prepare)
def keybert(
    text: Text,
    vectors: list[np.ndarray],
    *,
    model: Model = "sentence-transformers/all-distilroberta-v1",
    diversity: Annotated[float, Meta(ge=0, le=1, description="how unlike the best ten should be (MMR)")] = 0.0,
) -> Ranking:
    """Noun phrases whose embedding is nearest the document's (Grootendorst 2020)."""
    candidates = _candidates(text)
    scores = document_cosines(text, candidates, vectors)
    if diversity:
        scores[_diverse(text, candidates, scores, vectors, diversity)] += 2  # above any cosine
    return ranked(text, candidates, scores)


def _diverse(
    text: Text, candidates: Candidates, scores: np.ndarray, vectors: list[np.ndarray], diversity: float
) -> list[int]:
    """The candidates that maximal marginal relevance picks in each document."""
    rows, picked = vector_rows(text, candidates), []
    for first, end in pairwise(candidates.document.searchsorted(range(len(text.starts)))):
        nearest = first + np.argsort(-scores[first:end], kind="stable")[:CONSIDERED]
        phrases = np.array([vectors[row] for row in rows[nearest]])
        chosen = [0][: len(nearest)]
        while len(chosen) < min(DIVERSE_PHRASES, len(nearest)):
            worth = (1 - diversity) * scores[nearest] - diversity * (phrases @ phrases[chosen].T).max(1)
            worth[chosen] = -np.inf
            chosen.append(int(worth.argmax()))
        picked += nearest[chosen].tolist()
    return picked
