"""Groups against themes and phrases, with SciPy as the oracle."""

import numpy as np
import pytest
from scipy import stats

from snc_search.analysis.themes.assignment import NO_THEME, Assignment
from snc_search.analysis.themes.groups import MOST_GROUPS, OTHERS, Groups, compare_groups, groups_of
from snc_search.corpus.corpus import Document
from tests.analysis.themes.pools import pool_of


def groups(labels):
    return groups_of(tuple(Document("", "", label=label) for label in labels))


def compared(counts):
    """Besides those counted, one document has no group and one no theme. Phrase 0 marks the second group."""
    group, theme = np.repeat(list(np.ndindex(counts.shape)), counts.ravel(), 0).T
    group, theme = np.append(group, [-1, 0]), np.append(theme, [0, NO_THEME])
    rows = np.arange(len(group))
    pool = pool_of(np.column_stack([(group == 1) & (rows % 2 == 0), rows % 3 == 0]))
    return compare_groups(pool, 2, Assignment(theme, rows), counts.shape[1], Groups(["north", "south"], group), 0)


def test_themes_by_group_are_scipys():
    counts = np.array([[20, 12, 8], [8, 14, 18]])
    found, oracle = compared(counts), stats.chi2_contingency(counts)
    assert found.counts.tolist() == counts.tolist()
    assert found.expected == pytest.approx(oracle.expected_freq)
    assert found.cramers_v == pytest.approx(stats.contingency.association(counts))
    assert found.p == pytest.approx(oracle.pvalue, abs=0.01)
    # With equal groups, twice the smaller tail is SciPy's two-sided p.
    cells = [stats.fisher_exact([column, 40 - column]).pvalue for column in counts.T]
    assert found.q.ravel() == pytest.approx(stats.false_discovery_control(cells * 2))


def test_like_groups_do_not_differ():
    found = compared(np.array([[10, 20], [10, 20]]))
    assert (found.p, found.cramers_v, found.q.min()) == (1, 0, 1)


def test_a_groups_own_phrase_is_distinctive_and_a_shared_one_is_not():
    found = compared(np.array([[20, 20], [20, 20]]))
    (phrase,) = found.phrases
    assert (phrase.group, phrase.phrase, phrase.documents) == ("south", "phrase 0", 20)
    assert (phrase.share, phrase.share_elsewhere) == (0.5, 0)
    assert phrase.q == pytest.approx(4 * stats.hypergeom.sf(19, 81, 40, 20))
    assert found.leaning.tolist() == [1, -1]


@pytest.mark.parametrize("labels", [["", ""], ["a", "a", "a"], ["a", "b", "c"], ["a", "a", "b"]])
def test_two_labels_must_recur(labels):
    assert groups(labels) is None


def test_the_smallest_groups_are_pooled():
    found = groups(["b", "a", "a", "", "a", "b", "c"])
    assert (found.names, found.group.tolist()) == (["a", "b", OTHERS], [1, 0, 0, -1, 0, 1, 2])
    assert len(groups([str(number % 30) for number in range(90)]).names) == MOST_GROUPS
