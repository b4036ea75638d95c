"""Callon's centrality and density of each theme."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

from snc_search.extraction.matrix import Matrix

RESAMPLES = 50


@dataclass(frozen=True, eq=False)
class Strategy:
    """Each has the rows centrality and density, and a column for each theme. `spread` is a standard deviation."""

    values: np.ndarray
    spread: np.ndarray


def strategy(matrix: Matrix, membership: np.ndarray, seed: int) -> Strategy:
    """The spread is over bootstrap samples of the documents, with the same phrases in each theme."""
    mentions, generator = matrix.mentions(), np.random.default_rng(seed)
    draws = (
        np.bincount(generator.integers(matrix.documents, size=matrix.documents), minlength=matrix.documents)
        for _ in range(RESAMPLES)
    )
    samples = [callon(mentions, membership, copies) for copies in draws]
    return Strategy(callon(mentions, membership, np.ones(matrix.documents)), np.std(samples, axis=0, ddof=1))


def callon(mentions: csc_array, membership: np.ndarray, copies: np.ndarray) -> np.ndarray:
    """With the equivalence index e = c² / (a × b) of every pair of phrases:

    centrality = 10 × Σ e to other themes' phrases, and density = 100 × Σ e within the theme / its number of phrases.
    """
    shared = (mentions.T @ (mentions * copies[:, None])).toarray()
    equivalence = shared**2 / np.maximum(1, np.outer(shared.diagonal(), shared.diagonal()))
    np.fill_diagonal(equivalence, 0)
    members = np.eye(membership.max() + 1)[membership]
    sums = members.T @ equivalence @ members
    return np.array([10 * (sums.sum(1) - sums.diagonal()), 100 * sums.diagonal() / 2 / members.sum(0)])
