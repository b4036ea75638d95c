"""Rank each fold's candidates with trees trained on the other folds."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from snc_search.errors import UnsupportedError
from snc_search.extraction.frequency import Words
from snc_search.extraction.learned.features import describe
from snc_search.extraction.learned.meaning import Meaning, embedded_phrases
from snc_search.extraction.learned.precedent import FOLDS, Labels, Precedent
from snc_search.extraction.learned.shortlist import shortlist
from snc_search.extraction.ranking import Ranking, ranked
from snc_search.extraction.similarity import Model, documents_and_phrases
from snc_search.methods import method
from snc_search.text.encoder import ModelWork
from snc_search.text.text import Text

TRAINING_ROWS = 40_000


def _prepare(text: Text, *, model: str, n: int, candidates: int, **_: Any) -> ModelWork:
    phrases = embedded_phrases(text, shortlist(text, n, candidates).candidates)
    return documents_and_phrases(text, phrases, model)


@method(cost=2, prepare=_prepare, labelled=30)
def learned(
    text: Text,
    vectors: list[np.ndarray],
    gold: list[list[str]],
    seed: int,
    *,
    model: Model = "sentence-transformers/all-MiniLM-L6-v2",
    n: Words = 5,
    candidates: Annotated[int, Meta(ge=1, description="most candidates in a document")] = 400,
) -> Ranking:
    """Supervised: boosted trees trained on the gold phrases of other documents.

    Raises:
        UnsupportedError: No gold phrase is among the candidates.
    """
    from sklearn.ensemble import HistGradientBoostingRegressor

    listed = shortlist(text, n, candidates)
    labels = Labels.of(text, listed.candidates, gold, seed)
    if not labels.exact.any():
        raise UnsupportedError("learned has nothing to learn from: no gold phrase occurs in its text")
    meaning = Meaning.of(text, listed.candidates, vectors)
    described = describe(text, listed, meaning)
    precedent = Precedent(text, listed, meaning, labels)

    def table(rows: np.ndarray, *hidden: int) -> np.ndarray:
        taught = precedent.features(rows, np.delete(np.arange(FOLDS), hidden))
        return np.column_stack([*(values[rows] for values in described.values()), *taught.values()])

    scores = listed.plausibility.copy()
    order = np.random.default_rng(seed).permutation(len(scores))
    for fold in np.unique(labels.fold):
        rows = order[(labels.known & (labels.fold != fold))[order]][:TRAINING_ROWS]
        if not labels.exact[rows].any():
            continue
        parts = {other: rows[labels.fold[rows] == other] for other in np.unique(labels.fold[rows])}
        trees = HistGradientBoostingRegressor(max_features=0.3, early_stopping=False, random_state=0)
        trees.fit(
            np.concatenate([table(part, fold, other) for other, part in parts.items()]),
            (labels.exact + 0.3 * labels.partial)[np.concatenate(list(parts.values()))],
        )
        scored = np.flatnonzero(labels.fold == fold)
        scores[scored] = trees.predict(table(scored, fold))
    return ranked(text, listed.candidates, scores)
