"""What the gold of other documents says of a candidate.

All the evidence is summed fold by fold, so that any folds can be left out of it.
"""

import numpy as np
from scipy.sparse import csr_array

from snc_search.extraction.extractors.learned.candidate_vectors import CandidateVectors
from snc_search.extraction.extractors.learned.labels import FOLDS, Labels
from snc_search.extraction.extractors.learned.shortlist import Shortlist
from snc_search.extraction.extractors.learned.traits import Trait, traits
from snc_search.text.arrays import blocks
from snc_search.text.text import Text

SMOOTHING = 5
RIDGE = 3.0


class GoldFeatures:
    """The features that are made from gold."""

    def __init__(self, text: Text, listed: Shortlist, vectors: CandidateVectors, labels: Labels) -> None:
        self._mentions = labels.mentions
        self._rates = [_Rate(trait, labels) for trait in traits(text, listed)]
        self._ridge = _Ridge(vectors, labels)

    def features(self, rows: np.ndarray, folds: np.ndarray) -> np.ndarray:
        """Describe some candidates by the gold of the given folds only."""
        mentions = self._mentions[:, rows][folds].mean(axis=0) * FOLDS
        rates = [rate.of(rows, folds) for rate in self._rates]
        return np.column_stack([mentions, *rates, self._ridge.of(rows, folds)])


class _Rate:
    """How often the candidates of a group were gold, and how much of them was."""

    def __init__(self, trait: Trait, labels: Labels) -> None:
        group = np.unique(trait.group, return_inverse=True)[1]
        self._traits = csr_array((trait.shares, (trait.owner.astype(np.int32), group.astype(np.int32))))
        outcomes = np.column_stack([labels.known, labels.exact, labels.partial]).astype(np.float32)
        self._totals = np.array([self._traits.T @ (outcomes * labels.teachers(fold)[:, None]) for fold in range(FOLDS)])

    def of(self, rows: np.ndarray, folds: np.ndarray) -> np.ndarray:
        seen, hits = np.hsplit(self._totals[folds].sum(axis=0), [1])
        usual = np.maximum(1e-6, hits.sum(axis=0) / max(1, seen.sum()))
        # Relative to the usual rate, or the value of an unseen group would tell the folds apart.
        return self._traits[rows] @ ((hits / usual + SMOOTHING) / (seen + SMOOTHING))


class _Ridge:
    """A linear model of being gold, on the candidates' vectors."""

    def __init__(self, vectors: CandidateVectors, labels: Labels) -> None:
        self._vectors = vectors
        size = vectors.basis.shape[1] + 2
        self._products = np.zeros((FOLDS, size, size))
        for fold in range(FOLDS):
            for rows in blocks(np.flatnonzero(labels.teachers(fold))):
                block = np.column_stack([self._inputs(rows), labels.exact[rows]])
                self._products[fold] += block.T @ block

    def of(self, rows: np.ndarray, folds: np.ndarray) -> np.ndarray:
        products = self._products[folds].sum(axis=0)
        weights = np.linalg.solve(products[:-1, :-1] + RIDGE * np.eye(len(products) - 1), products[:-1, -1])
        return np.concatenate([self._inputs(block) @ weights.astype(np.float32) for block in blocks(rows)])

    def _inputs(self, rows: np.ndarray) -> np.ndarray:
        return np.column_stack([self._vectors.of_rows(rows), np.ones(len(rows), np.float32)])
