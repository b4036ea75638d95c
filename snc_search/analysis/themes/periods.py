"""A map for each period, and how the themes of one become those of the next."""

import asyncio
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from snc_search.analysis.themes.assignment import Assignment, assignment_of, placing
from snc_search.analysis.themes.calendar import Calendar
from snc_search.study.definition.pipeline import Pipeline
from snc_search.study.definition.plan import usual_edges
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages
from snc_search.text.arrays import unit

THIN = 100  # documents; with fewer, another sample would give other themes
FEWEST_DOCUMENTS, DOCUMENTS_PER_VERTEX, FEWEST_VERTICES = 10, 5, 10
SAME_THEME = 0.6


@dataclass(frozen=True, eq=False)
class Period:
    """`outcome` and `assignment` are None where there are too few documents for a map."""

    name: str
    rows: np.ndarray
    outcome: Outcome | None = None
    assignment: Assignment | None = None

    @property
    def is_thin(self) -> bool:
        return len(self.rows) < THIN

    @property
    def themes(self) -> list[np.ndarray]:
        """Each theme's documents, as rows of the whole corpus."""
        if not (self.assignment and self.outcome and self.outcome.partition):
            return []
        return [
            self.rows[self.assignment.documents(each)] for each in range(self.outcome.partition.membership.max() + 1)
        ]


@dataclass(frozen=True)
class Flow:
    """A theme of one period, and a theme of the next that is about the same: the cosine of their centroids."""

    period: int
    theme: int
    next_period: int
    next_theme: int
    similarity: float


@dataclass(frozen=True, eq=False)
class Evolution:
    periods: list[Period]
    flows: list[Flow]

    def events(self, period: int, theme: int) -> list[str]:
        """Whether a theme appears, merges, splits, ends or just continues."""
        mapped = [number for number, each in enumerate(self.periods) if each.themes]
        before = sum((flow.next_period, flow.next_theme) == (period, theme) for flow in self.flows)
        after = sum((flow.period, flow.theme) == (period, theme) for flow in self.flows)
        holds = {
            "appears": not before and period > mapped[0],
            "merges": before > 1,
            "splits": after > 1,
            "ends": not after and period < mapped[-1],
        }
        return [event for event, happens in holds.items() if happens] or ["continues"]


async def evolution_of(stages: Stages, pipeline: Pipeline, calendar: Calendar) -> Evolution:
    async def period(number: int, name: str) -> Period:
        rows = np.flatnonzero(calendar.step == number)
        if len(rows) < FEWEST_DOCUMENTS:
            return Period(name, rows)
        vertices = min(stages.conditions.vertices, max(FEWEST_VERTICES, len(rows) // DOCUMENTS_PER_VERTEX))
        own = stages.subset(rows, vertices=vertices, edges=usual_edges(vertices))
        outcome = await own.evaluate(pipeline)
        return (
            Period(name, rows, outcome, await assignment_of(own, outcome)) if outcome.partition else Period(name, rows)
        )

    periods = await asyncio.gather(*(period(*each) for each in enumerate(calendar.steps)))
    return Evolution(periods, flows(periods, (await placing(stages, pipeline).vectors()).value.points))


def flows(periods: list[Period], points: np.ndarray) -> list[Flow]:
    """Two themes are joined if they are alike, and one is the other's nearest."""
    centroids = {
        number: unit(np.array([points[rows].sum(0) for rows in each.themes]))
        for number, each in enumerate(periods)
        if each.themes
    }
    found = []
    for one, other in pairwise(centroids):
        cosines = centroids[one] @ centroids[other].T
        is_nearest = (cosines == cosines.max(0)) | (cosines == cosines.max(1, keepdims=True))
        pairs = np.argwhere(is_nearest & (cosines >= SAME_THEME)).tolist()
        found += [Flow(one, a, other, b, round(float(cosines[a, b]), 3)) for a, b in pairs]
    return found
