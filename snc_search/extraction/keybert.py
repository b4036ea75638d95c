"""KeyBERT (Grootendorst 2020) over a whole corpus."""

from typing import Any

import numpy as np

from snc_search.extraction.candidates import Candidates, noun_phrases, pooled
from snc_search.extraction.ranking import Ranking, ranked
from snc_search.extraction.similarity import Model, document_cosines, documents_and_phrases
from snc_search.methods import method
from snc_search.text.encoder import ModelWork
from snc_search.text.text import Text


def _candidates(text: Text) -> Candidates:
    return pooled(text, noun_phrases(text))


def _prepare(text: Text, *, model: str, **_: Any) -> ModelWork:
    return documents_and_phrases(text, _candidates(text), model)


@method(cost=1, prepare=_prepare)
def keybert(
    text: Text, vectors: list[np.ndarray], *, model: Model = "sentence-transformers/all-distilroberta-v1"
) -> Ranking:
    """Noun phrases whose embedding is nearest the document's (Grootendorst 2020)."""
    candidates = _candidates(text)
    return ranked(text, candidates, document_cosines(text, candidates, vectors))
