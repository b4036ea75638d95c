"""What becomes of a period's themes."""

from types import SimpleNamespace

import numpy as np
import pytest

from snc_search.analysis.themes.periods import Evolution, flows, map_size
from snc_search.study.definition.pipeline import Conditions

A, B, C, D = np.eye(4)


def evolution(*periods, phrases=None):
    """Each theme has one document, at the given point. Unless `phrases` are given, themes share one of three."""
    rows = iter(range(100))
    own = [SimpleNamespace(themes=[[next(rows)] for _ in each]) for each in periods]
    for number, each in enumerate(own):
        each.phrases = (
            [set(keys) for keys in phrases[number]] if phrases else [{"x", f"a{row}", f"b{row}"} for row in each.themes]
        )
    return Evolution(own, flows(own, np.concatenate([each for each in periods if each])))


def test_themes_split_merge_end_and_appear():
    found = evolution([A + B, C], [A, B, D], [A + B, D])
    events = [[found.events(i, j) for j in range(len(each.themes))] for i, each in enumerate(found.periods)]
    assert events == [
        [["splits"], ["ends"]],
        [["continues"], ["continues"], ["appears"]],
        [["merges"], ["continues"]],
    ]
    assert [each.similarity for each in found.flows] == [0.707] * 4 + [1]


def test_the_same_phrases_continue_and_no_shared_phrase_does_not():
    found = evolution([A, B], [C, B], phrases=[["abc", "de"], ["abz", "fg"]])
    assert [(each.theme, each.next_theme) for each in found.flows] == [(0, 0)]


def test_a_period_without_a_map_is_bridged_and_starts_nothing():
    found = evolution([], [A], [], [A], [])
    assert [(each.period, each.next_period) for each in found.flows] == [(1, 3)]
    assert found.events(1, 0) == found.events(3, 0) == ["continues"]


@pytest.mark.parametrize(
    ("edges", "documents", "size"),
    [(100, 999, (50, 100)), (300, 999, (50, 300)), (150, 100, (20, 60)), (999, 12, (10, 45))],
)
def test_a_periods_map_is_as_dense_as_the_whole_one(edges, documents, size):
    assert tuple(map_size(Conditions(50, edges), documents).values()) == size
