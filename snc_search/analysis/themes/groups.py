"""How the user's groups of documents differ in their themes and phrases."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from snc_search.analysis.themes.assignment import NO_THEME, Assignment
from snc_search.analysis.themes.phrase_pool import PhrasePool
from snc_search.analysis.themes.statistics import false_discovery_rates
from snc_search.corpus.corpus import Document
from snc_search.extraction.surprise import surprise
from snc_search.weighting.support import ALPHA, upper_tail

MOST_GROUPS, OTHERS = 12, "(other groups)"
PERMUTATIONS = 999
PHRASES_PER_GROUP = 10


@dataclass(frozen=True, eq=False)
class Groups:
    """`group` is each document's place in `names`, or -1."""

    names: list[str]
    group: np.ndarray


@dataclass(frozen=True)
class DistinctivePhrase:
    group: str
    phrase: str
    documents: int
    share: float
    share_elsewhere: float
    q: float


@dataclass(frozen=True, eq=False)
class GroupComparison:
    """Groups against themes.

    Attributes:
        counts, expected, q: Groups × themes. q is from Fisher's exact test of each cell, corrected for their number.
        p: That themes and groups are independent, from chi-square under permutations.
        leaning: For each vertex, the group in which it is commoner beyond chance, or -1.
    """

    names: list[str]
    counts: np.ndarray
    expected: np.ndarray
    q: np.ndarray
    p: float
    cramers_v: float
    phrases: list[DistinctivePhrase]
    leaning: np.ndarray


def groups_of(documents: tuple[Document, ...]) -> Groups | None:
    """None unless two labels or more recur. The smallest of very many groups are pooled."""
    sizes = Counter(each.label for each in documents if each.label)
    names = [name for name, size in sizes.most_common(MOST_GROUPS) if size > 1]
    if len(names) < 2:
        return None
    names = names if len(names) == len(sizes) else [*names[: MOST_GROUPS - 1], OTHERS]
    places = {name: place for place, name in enumerate(names)}
    return Groups(names, np.array([places.get(each.label, len(names) - 1) if each.label else -1 for each in documents]))


def compare_groups(
    pool: PhrasePool, vertices: int, assignment: Assignment, themes: int, groups: Groups, seed: int
) -> GroupComparison:
    known = (groups.group >= 0) & (assignment.theme != NO_THEME)
    group, theme, shape = groups.group[known], assignment.theme[known], (len(groups.names), themes)

    def table(of_group: np.ndarray) -> np.ndarray:
        return np.bincount(of_group * themes + theme, minlength=shape[0] * themes).reshape(shape)

    counts = table(group)
    expected = np.outer(counts.sum(1), counts.sum(0)) / max(1, counts.sum())

    def chi_square(cells: np.ndarray) -> float:
        return float(((cells - expected) ** 2 / np.maximum(expected, 1e-9)).sum())

    generator, found = np.random.default_rng(seed), chi_square(counts)
    as_large = sum(chi_square(table(generator.permutation(group))) >= found - 1e-9 for _ in range(PERMUTATIONS))
    cells = [
        _fisher(int(counts[i, j]), counts[i].sum(), counts[:, j].sum(), counts.sum()) for i, j in np.ndindex(shape)
    ]
    return GroupComparison(
        groups.names,
        counts,
        expected,
        false_discovery_rates(np.array(cells)).reshape(shape),
        (1 + as_large) / (1 + PERMUTATIONS),
        (found / max(1, counts.sum() * (min(shape) - 1))) ** 0.5,
        *_distinctive_phrases(pool, vertices, groups),
    )


def _fisher(shared: int, one: int, other: int, total: int) -> float:
    """Two-sided: twice the smaller tail."""
    return min(1, 2 * min(upper_tail(shared, one, other, total), upper_tail(one - shared, one, total - other, total)))


def _distinctive_phrases(pool: PhrasePool, vertices: int, groups: Groups) -> tuple[list[DistinctivePhrase], np.ndarray]:
    members = (groups.group[:, None] == np.arange(len(groups.names))).astype(int)
    counts, sizes = (pool.mentions.T @ members).T.astype(int), members.sum(0)
    totals = counts.sum(0)
    z, p = surprise(counts, np.outer(sizes, totals) / sizes.sum()), np.ones(counts.shape)
    for group, phrase in np.argwhere(z > 1):
        p[group, phrase] = upper_tail(counts[group, phrase], sizes[group], totals[phrase], sizes.sum())
    q = false_discovery_rates(p.ravel()).reshape(p.shape)

    best = [
        (group, each)
        for group, row in enumerate(z)
        for each in np.argsort(-row)[:PHRASES_PER_GROUP]
        if q[group, each] < ALPHA
    ]
    elsewhere = (totals - counts) / (sizes.sum() - sizes)[:, None]
    found = [
        DistinctivePhrase(
            groups.names[i],
            name,
            int(counts[i, j]),
            float(counts[i, j] / sizes[i]),
            float(elsewhere[i, j]),
            float(q[i, j]),
        )
        for (i, j), name in zip(best, pool.names(np.array([each for _, each in best], int)), strict=True)
    ]
    return found, np.where(q.min(0) < ALPHA, z.argmax(0), -1)[:vertices]
