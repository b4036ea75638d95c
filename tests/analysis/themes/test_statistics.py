"""Known answers for the intervals, the corrections and Callon's figures."""

import numpy as np
import pytest
from scipy import stats
from scipy.sparse import csc_array

from snc_search.analysis.themes.statistics import false_discovery_rates, two_sided_p, wilson_interval
from snc_search.analysis.themes.strategy import callon, strategy
from snc_search.extraction.matrix import Matrix

# Phrases a, b and c are one theme, and d and e another.
MENTIONS = np.array([[1, 1, 0, 0, 0], [1, 1, 1, 0, 0], [1, 0, 0, 1, 0], [0, 0, 0, 1, 1], [1, 0, 0, 0, 0]])
MEMBERSHIP = np.array([0, 0, 0, 1, 1])


def matrix_of(mentions):
    rows, columns = np.nonzero(mentions)
    return Matrix(list("abcde"), list("abcde"), len(mentions), rows, columns, np.ones(len(rows)))


@pytest.mark.parametrize(("count", "total"), [(0, 10), (1, 1), (3, 20), (81, 263)])
def test_wilson_intervals_are_scipys(count, total):
    expected = stats.binomtest(count, total).proportion_ci(method="wilson")
    assert wilson_interval(np.array(count), np.array(total)) == pytest.approx(tuple(expected), abs=1e-4)


def test_false_discovery_rates_are_scipys():
    p = np.append(np.random.default_rng(0).random(40) ** 4, [0.01, 0.01, 1, 0])
    assert false_discovery_rates(p) == pytest.approx(stats.false_discovery_control(p))


def test_p_has_both_tails():
    assert two_sided_p(np.array([-1.959964, 0, 1.959964])) == pytest.approx([0.05, 1, 0.05])


def test_centrality_and_density_by_hand():
    # The equivalences are ab = 4/8, ac = 1/4, bc = 1/2 and de = 1/2, and ad = 1/8 between the themes.
    centrality, density = callon(csc_array(MENTIONS), MEMBERSHIP, np.ones(5))
    assert centrality == pytest.approx([10 / 8, 10 / 8])
    assert density == pytest.approx([100 * 1.25 / 3, 100 * 0.5 / 2])


def test_a_bootstrap_sample_counts_a_document_as_often_as_it_is_drawn():
    copies = np.array([2, 0, 3, 0, 1])  # c and e are in none of these
    repeated = csc_array(MENTIONS.repeat(copies, 0))
    assert callon(csc_array(MENTIONS), MEMBERSHIP, copies) == pytest.approx(callon(repeated, MEMBERSHIP, np.ones(6)))


def test_four_times_the_documents_halve_the_spread():
    few, many = (strategy(matrix_of(np.tile(MENTIONS, (times, 1))), MEMBERSHIP, 0) for times in (20, 80))
    assert few.values == pytest.approx(many.values)
    assert (few.spread / many.spread).mean() == pytest.approx(2, abs=0.4)
