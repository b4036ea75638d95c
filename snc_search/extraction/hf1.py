"""How well an extractor's best phrases match the gold ones."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from snc_search.extraction.ranking import Ranking
from snc_search.text.arrays import index_in
from snc_search.text.text import Text


@dataclass(frozen=True, eq=False)
class DocumentScores:
    """Scores of the labelled documents, in corpus order."""

    documents: np.ndarray
    f1: np.ndarray
    pf1: np.ndarray

    def within(self, rows: np.ndarray) -> DocumentScores:
        places = index_in(rows, self.documents)
        return DocumentScores(places[places >= 0], self.f1[places >= 0], self.pf1[places >= 0])

    @property
    def hf1(self) -> np.ndarray:
        return np.divide(2 * self.f1 * self.pf1, self.f1 + self.pf1, out=np.zeros(len(self.f1)), where=self.f1 > 0)


def hf1_scores(text: Text, ranking: Ranking, gold: list[list[str]]) -> DocumentScores:
    """Compare each document's v gold keys with its v best phrases: whole (F1) and stem by stem (pF1)."""
    best = as_many_as_gold(ranking, gold)
    return agreement(by_document(text, best, text.key_strings(best)), gold)


def as_many_as_gold(ranking: Ranking, gold: list[list[str]]) -> Ranking:
    return ranking[ranking.place < np.array([len(keys) for keys in gold])[ranking.document]]


def agreement(taken: list[list[str]], gold: list[list[str]]) -> DocumentScores:
    pairs = [(found, keys) for found, keys in zip(taken, gold, strict=True) if keys]
    return DocumentScores(
        documents=np.flatnonzero([len(keys) for keys in gold]),
        f1=np.array([_f1(found, keys) for found, keys in pairs]),
        pf1=np.array([_f1(_stems(found), _stems(keys)) for found, keys in pairs]),
    )


def best_phrases(text: Text, ranking: Ranking, most: int = 20) -> list[list[str]]:
    """Each document's best phrases, as written."""
    best = ranking[ranking.place < most]
    return by_document(text, best, text.surfaces(best))


def by_document(text: Text, entries: Ranking, values: list[str]) -> list[list[str]]:
    bounds = np.searchsorted(entries.document, np.arange(len(text.documents) + 1)).tolist()
    return [values[a:b] for a, b in pairwise(bounds)]


def _stems(keys: list[str]) -> list[str]:
    return list({stem for key in keys for stem in key.split()})


def _f1(found: list[str], gold: list[str]) -> float:
    return 2 * len(set(found).intersection(gold)) / max(1, len(found) + len(gold))
