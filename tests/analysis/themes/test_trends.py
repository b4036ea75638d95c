"""Trends are found where they were planted, and seldom elsewhere."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csc_array

from snc_search.analysis.themes.assignment import Assignment
from snc_search.analysis.themes.calendar import UNDATED, Calendar
from snc_search.analysis.themes.trends import trend_z, trends
from tests.analysis.themes.pools import pool_of

DOCUMENTS, THEMES, PHRASES, VERTICES = 600, 6, 200, 30
YEARS = np.sort(np.random.default_rng(0).triangular(0, 20, 20, DOCUMENTS).astype(int))  # a corpus that grows
CALENDAR = Calendar("year", [str(2000 + each) for each in range(20)], YEARS)


def steady_corpus():
    """Each document's theme, and its phrases, which go with the theme."""
    generator = np.random.default_rng(1)
    theme = generator.integers(THEMES, size=DOCUMENTS)
    rates = np.geomspace(0.1, 0.008, PHRASES) * np.where(theme[:, None] == np.arange(PHRASES) % THEMES, 4, 1)
    return theme, generator.random(rates.shape) < rates


def changes(theme, mentions, calendar=CALENDAR, weights=None):
    weights = np.ones(DOCUMENTS) if weights is None else weights
    found = trends(pool_of(mentions), VERTICES, Assignment(theme, np.ones(DOCUMENTS)), THEMES, calendar, weights)
    return {(each.kind, each.name): each for each in found if each.direction != "steady"}


def test_z_is_cochran_and_armitages():
    # 1, 3 and 6 of ten documents at the times 0, 1 and 2: T = 5, with the variance 1/3 × 2/3 × 20.
    members = np.concatenate([np.arange(10) < count for count in (1, 3, 6)]).astype(float)
    z = trend_z(csc_array(members[:, None]), np.repeat([0, 1, 2], 10), np.ones(30), np.ones(30))
    assert z == pytest.approx([5 / (40 / 9) ** 0.5])


def test_the_corpuss_growth_is_no_trend():
    assert not changes(*steady_corpus())


def test_a_late_theme_rises_and_an_early_phrase_off_the_map_falls():
    theme, mentions = steady_corpus()
    theme[(theme == 0) & (YEARS < 16)] = 1 + np.arange(((theme == 0) & (YEARS < 16)).sum()) % 5
    mentions[:, -1] = np.arange(DOCUMENTS) < 15
    found = changes(theme, mentions)
    late, early = found["community", "0"], found["phrase", f"phrase {PHRASES - 1}"]
    assert (late.direction, late.earlier_share, late.documents) == ("rising", 0, (theme == 0).sum())
    assert (early.direction, early.on_map, early.documents, early.later_share) == ("falling", False, 15, 0)


def test_with_the_years_shuffled_at_most_one_run_in_ten_reports_a_trend():
    corpus, generator = steady_corpus(), np.random.default_rng(2)
    shuffles = (replace(CALENDAR, step=generator.permutation(YEARS)) for _ in range(200))
    assert sum(bool(changes(*corpus, each)) for each in shuffles) <= 20


def test_longer_abstracts_make_no_phrase_rise():
    rates = np.geomspace(0.2, 0.02, PHRASES) * (0.3 + YEARS[:, None] / 10)
    assert not changes(steady_corpus()[0], np.random.default_rng(3).random(rates.shape) < rates)


def test_one_story_printed_many_times_is_no_trend():
    (theme, mentions), is_copy = steady_corpus(), np.arange(DOCUMENTS) >= DOCUMENTS - 15
    mentions[:, -1] = is_copy
    assert len(changes(theme, mentions)) == 1
    assert not changes(theme, mentions, weights=np.where(is_copy, 1 / 15, 1))


def test_undated_documents_count_for_nothing():
    (theme, mentions), is_undated = steady_corpus(), np.arange(DOCUMENTS) % 10 == 0
    mentions[:, 0] = is_undated
    assert not changes(theme, mentions, replace(CALENDAR, step=np.where(is_undated, UNDATED, YEARS)))
