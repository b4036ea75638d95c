"""MDERank (Zhang et al. 2022)."""

import numpy as np

from snc_search.extraction.candidates import NOUNS, is_word, matches
from snc_search.extraction.extractors.similarity import Model
from snc_search.extraction.ranking import Ranking, ranked
from snc_search.methods import method
from snc_search.text.arrays import Spans
from snc_search.text.neural.encoder import ModelWork
from snc_search.text.neural.masking import masked_similarities
from snc_search.text.text import Text


def candidate_occurrences(text: Text) -> Spans:
    usable = is_word(text)
    nouns = text.tags.map(lambda tag: tag.startswith("NN"))
    adjectives = text.tags.isin(["JJ"])
    if text.language != "en":  # Penn tags are English
        nouns, adjectives = text.pos.isin(NOUNS), text.pos.isin(["ADJ"])
    return matches(text, b"[jn]*n", j=adjectives & usable, n=nouns & usable)


def _candidates(text: Text) -> tuple[Spans, list[list[str]]]:
    """The first occurrence of each surface form, and those forms by document."""
    spans = candidate_occurrences(text)
    firsts: list[dict[str, tuple[int, str]]] = [{} for _ in text.documents]
    for number, (document, surface) in enumerate(zip(text.document[spans.start], text.surfaces(spans), strict=True)):
        firsts[document].setdefault(surface.lower(), (number, surface))
    kept = np.array([number for forms in firsts for number, _ in forms.values()], int)
    return spans[kept], [[surface for _, surface in forms.values()] for forms in firsts]


def _prepare(text: Text, *, model: str) -> ModelWork:
    return masked_similarities(model, list(zip(text.documents, _candidates(text)[1], strict=True)))


@method(cost=3, prepare=_prepare)
def mderank(text: Text, similarities: list[np.ndarray], *, model: Model = "google-bert/bert-base-uncased") -> Ranking:
    """Noun phrases whose masking moves the document's embedding most (Zhang et al. 2022).

    A lower cosine is better, so it is negated.
    """
    return ranked(text, _candidates(text)[0], -np.concatenate(similarities))
