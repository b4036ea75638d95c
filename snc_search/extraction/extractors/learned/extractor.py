"""Rank each fold's candidates with a network trained on the other folds."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from snc_search.errors import UnsupportedError
from snc_search.extraction.extractors.frequency import Words
from snc_search.extraction.extractors.learned.candidate_vectors import CandidateVectors, embedded_phrases
from snc_search.extraction.extractors.learned.features import describe, similarity
from snc_search.extraction.extractors.learned.gold_features import GoldFeatures
from snc_search.extraction.extractors.learned.labels import FOLDS, Labels
from snc_search.extraction.extractors.learned.network import NETWORK_ROWS, fit
from snc_search.extraction.extractors.learned.novelty import favour_new_words
from snc_search.extraction.extractors.learned.shortlist import Shortlist, shortlist
from snc_search.extraction.extractors.pretrained.extractor import predicted_worth
from snc_search.extraction.extractors.similarity import documents_and_phrases
from snc_search.extraction.ranking import Ranking, ranked
from snc_search.methods import method
from snc_search.text.arrays import blocks
from snc_search.text.neural.encoder import ModelWork
from snc_search.text.text import Text
from snc_search.text.word_vectors import WORDS


def _prepare(text: Text, *, model: str, n: int, candidates: int, **_: Any) -> ModelWork | None:
    if model == WORDS:
        return None
    phrases = embedded_phrases(text, shortlist(text, n, candidates).candidates)
    return documents_and_phrases(text, phrases, model)


@method(version=4, cost=2, prepare=_prepare, needs=("tags", "gold"))
def learned(
    text: Text,
    vectors: list[np.ndarray],
    gold: list[list[str]],
    seed: int,
    *,
    model: Annotated[
        str, Meta(min_length=1, description="a model's name or folder, or `words` for none")
    ] = "sentence-transformers/all-MiniLM-L6-v2",
    n: Words = 5,
    candidates: Annotated[int, Meta(ge=1, description="most candidates in a document")] = 400,
) -> Ranking:
    """Supervised: a small neural network, trained on the gold phrases of other documents.

    The seed has no effect, so that it cannot change a map's vocabulary.

    Raises:
        UnsupportedError: No gold phrase is a candidate in its own document.
    """
    listed = shortlist(text, n, candidates)
    labels = Labels.of(text, listed.candidates, gold)
    if not labels.exact.any():
        raise UnsupportedError(
            "learned has nothing to learn from: no gold keyphrase occurs as a phrase of its own document"
        )
    found = listed.candidates
    placed = CandidateVectors.of(text, found, vectors) if vectors else CandidateVectors.of_words(text, found)
    return ranked(text, found, favour_new_words(text, found, _out_of_fold(text, listed, placed, labels)))


def _out_of_fold(text: Text, listed: Shortlist, vectors: CandidateVectors, labels: Labels) -> np.ndarray:
    """The worth of each candidate, as predicted without any gold of its own fold."""
    described = describe(text, listed)
    if text.language == "en":
        described["pretrained"] = predicted_worth(text, listed, described).astype(np.float32)
    described |= {name: values.astype(np.float32) for name, values in similarity(listed, vectors)}
    gold_features = GoldFeatures(text, listed, vectors, labels)

    def table(rows: np.ndarray, held_out: int) -> np.ndarray:
        """Features that draw on the gold of neither the held-out fold nor each row's own."""
        folds = labels.fold[rows]
        parts = [
            gold_features.features(rows[folds == own], np.delete(np.arange(FOLDS), [held_out, own]))
            for own in np.unique(folds)
        ]
        taught = np.concatenate(parts)[np.argsort(np.argsort(folds, kind="stable"))]
        return np.column_stack([*(values[rows] for values in described.values()), taught])

    # Where the other folds have no gold phrase to teach, the guess stands.
    worth = listed.plausibility / (1 + listed.plausibility)
    shuffled = np.random.default_rng(0).permutation(len(worth))
    for fold in np.unique(labels.fold):
        rows = shuffled[(labels.known & (labels.fold != fold))[shuffled]][:NETWORK_ROWS]
        if labels.exact[rows].any():
            network = fit(table(rows, fold), labels.exact[rows], labels.partial[rows])
            for scored in blocks(np.flatnonzero(labels.fold == fold), NETWORK_ROWS):
                worth[scored] = network.predict(table(scored, fold))
    return worth
