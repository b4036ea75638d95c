"""Themes and phrases that rise or fall, beyond the corpus's own growth."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

from snc_search.analysis.themes.assignment import Assignment
from snc_search.analysis.themes.calendar import UNDATED, Calendar
from snc_search.analysis.themes.phrase_pool import PhrasePool
from snc_search.analysis.themes.statistics import false_discovery_rates, two_sided_p
from snc_search.weighting.support import ALPHA

KINDS = 2  # themes and phrases share the false discovery rate equally


@dataclass(frozen=True)
class Trend:
    """A theme's `name` is its number from 0. The shares are of the earlier and the later half of the documents."""

    kind: str
    name: str
    direction: str
    q: float
    documents: int
    earlier_share: float
    later_share: float
    on_map: bool


def trends(
    pool: PhrasePool, vertices: int, assignment: Assignment, themes: int, calendar: Calendar, weights: np.ndarray
) -> list[Trend]:
    """Every theme and vertex, and the other phrases that rise or fall."""
    dated = np.flatnonzero(calendar.step != UNDATED)
    # Ranks, so that a few very old papers do not decide.
    time = ((np.cumsum(calendar.counts) - calendar.counts / 2) / len(dated))[calendar.step[dated]]
    is_later = time > (0.5 if time.min() <= 0.5 < time.max() else time.min())

    def tested(kind: str, members: csc_array, exposure: np.ndarray, on_map: int) -> list[Trend]:
        z = trend_z(members, time, weights[dated], exposure)
        q = np.minimum(1, KINDS * false_discovery_rates(two_sided_p(z)))
        shown = np.flatnonzero((q < ALPHA) | (np.arange(len(q)) < on_map))
        shown = shown[np.argsort(-z[shown], kind="stable")]
        names = pool.names(shown) if kind == "phrase" else map(str, shown)
        direction = np.select([q >= ALPHA, z > 0], ["steady", "rising"], "falling")
        counts = members.sum(0).astype(int).tolist()
        earlier, later = ((members.T @ half / half.sum()).tolist() for half in (~is_later, is_later))
        return [
            Trend(kind, name, str(direction[i]), float(q[i]), counts[i], earlier[i], later[i], i < on_map)
            for name, i in zip(names, shown.tolist(), strict=True)
        ]

    in_theme = csc_array((assignment.theme[dated, None] == np.arange(themes)).astype(float))
    mentions = csc_array(pool.mentions.tocsr()[dated].astype(float))
    # Abstracts grow longer over the years, which would make every phrase rise.
    return [
        *tested("community", in_theme, np.ones(len(dated)), themes),
        *tested("phrase", mentions, 1 + mentions.sum(1), vertices),
    ]


def trend_z(members: csc_array, time: np.ndarray, weights: np.ndarray, exposure: np.ndarray) -> np.ndarray:
    """Cochran and Armitage's test for each column: how much later its documents are than `exposure` would have it."""
    lateness = time - np.average(time, weights=weights * exposure)
    size = members.T @ weights
    variance = size * (1 - size / weights.sum()) * np.average(lateness**2, weights=weights * exposure)
    return members.T @ (weights * lateness) / np.sqrt(np.maximum(variance, 1e-9))
