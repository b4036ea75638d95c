"""What the gold of other documents says of a candidate.

All the evidence is summed fold by fold, so that any folds can be left out of it.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from snc_search.extraction.extractors.learned.candidate_vectors import CandidateVectors, blocks
from snc_search.extraction.extractors.learned.labels import FOLDS, Labels
from snc_search.extraction.extractors.learned.shortlist import Shortlist, tokens_of
from snc_search.text.arrays import Column
from snc_search.text.text import Text

SMOOTHING = 5
RIDGE = 3.0


class GoldFeatures:
    """The features that are made from gold."""

    def __init__(self, text: Text, listed: Shortlist, vectors: CandidateVectors, labels: Labels) -> None:
        self._mentions = labels.mentions
        self._rates = [_Rate(traits, labels) for traits in _traits(text, listed)]
        self._ridge = _Ridge(vectors, labels)

    def features(self, rows: np.ndarray, folds: np.ndarray) -> np.ndarray:
        """Describe some candidates by the gold of the given folds only."""
        mentions = self._mentions[:, rows][folds].mean(axis=0) * FOLDS
        rates = [rate.of(rows, folds) for rate in self._rates]
        return np.column_stack([mentions, *rates, self._ridge.of(rows, folds)])


def _traits(text: Text, listed: Shortlist) -> Iterator[csr_array]:
    """Ways to group the candidates, each as a matrix of every candidate's share in every group."""
    found, spans = listed.candidates, listed.occurrences

    def grouped(values: np.ndarray, owner: np.ndarray | None = None) -> csr_array:
        owner = np.arange(len(found)) if owner is None else owner
        shares = (1 / np.bincount(owner)[owner]).astype(np.float32)
        group = np.unique(values, return_inverse=True)[1]
        return csr_array((shares, (owner.astype(np.int32), group.astype(np.int32))))

    stems, tags = text.stems.codes, text.tags.codes.astype(int)
    endings = Column.of(word[-3:] for word in text.words.values).codes[text.words.codes]
    tokens, holder = tokens_of(found)
    yield grouped(found.key)
    yield grouped(stems[tokens], holder)
    # A word alone fares differently from the same word at the edge of a phrase.
    for edge in stems[found.start], stems[found.end - 1], endings[found.end - 1]:
        yield grouped(2 * edge + (found.length == 1))

    base = len(text.tags.values) + 1
    for inside, outside in (spans.start, spans.start - 1), (spans.end - 1, spans.end % len(stems)):
        yield grouped(stems[outside], listed.owner)
        yield grouped(tags[outside] * base + tags[inside], listed.owner)
    tag_pattern = np.zeros(len(found), int)
    np.add.at(tag_pattern, holder, (tags[tokens] + 1) * base ** (tokens - found.start[holder]))
    yield grouped(tag_pattern)


class _Rate:
    """How often the candidates of a group were gold, and how much of them was."""

    def __init__(self, traits: csr_array, labels: Labels) -> None:
        self._traits = traits
        outcomes = np.column_stack([labels.known, labels.exact, labels.partial]).astype(np.float32)
        self._totals = np.array([traits.T @ (outcomes * labels.teachers(fold)[:, None]) for fold in range(FOLDS)])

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
