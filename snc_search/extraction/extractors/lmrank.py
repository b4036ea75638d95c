"""LMRank (Giarelis and Karacapilidis 2023)."""

import re
from difflib import get_close_matches
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from snc_search.extraction.extractors.similarity import Model, document_cosines, documents_and_phrases
from snc_search.extraction.ranking import Ranking, ranked
from snc_search.methods import method
from snc_search.text.arrays import Spans
from snc_search.text.neural.encoder import ModelWork
from snc_search.text.text import Text

_ADDRESS = re.compile(r"://|\bwww\.|\S@\S")
_NEAR_IDENTICAL = 0.85


def _candidates(text: Text, deduplicate: bool) -> Spans:
    """The first occurrence of each usable noun chunk in each document."""
    chunks = text.chunks[text.chunks.total(~text.pos.isin(["NOUN", "ADJ"])) == 0]
    stop_words = frozenset(text.stop_words)
    seen: list[set[str]] = [set() for _ in text.documents]
    kept = []
    for number, (document, surface) in enumerate(zip(text.document[chunks.start], text.surfaces(chunks), strict=True)):
        phrase = surface.lower()
        usable = (
            len(phrase) > 2 and phrase not in stop_words and not phrase[0].isdigit() and not _ADDRESS.search(phrase)
        )
        if not usable or phrase in seen[document]:
            continue
        if not (deduplicate and get_close_matches(phrase, seen[document], 1, _NEAR_IDENTICAL)):
            seen[document].add(phrase)
            kept.append(number)
    return chunks[np.array(kept, int)]


def _prepare(text: Text, *, model: str, deduplicate: bool, **_: Any) -> ModelWork:
    return documents_and_phrases(text, _candidates(text, deduplicate), model)


@method(cost=2, prepare=_prepare, needs=("tags", "dependencies"))
def lmrank(
    text: Text,
    vectors: list[np.ndarray],
    *,
    model: Model = "sentence-transformers/all-mpnet-base-v2",
    positional: Annotated[bool, Meta(description="favour early phrases")] = True,
    mu: Annotated[float, Meta(gt=0, le=100, description="how strongly")] = 1.0,
    deduplicate: Annotated[bool, Meta(description="drop near-identical phrases")] = False,
) -> Ranking:
    """Noun chunks by similarity to the document and position (Giarelis and Karacapilidis 2023)."""
    candidates = _candidates(text, deduplicate)
    scores = document_cosines(text, candidates, vectors)
    if positional:
        document = text.document[candidates.start]
        earliness = np.exp(mu / (text.offset[candidates.start] + 1))
        scores *= earliness / np.bincount(document, earliness)[document]
    return ranked(text, candidates, scores)
