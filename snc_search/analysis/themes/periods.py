"""A map for each period, and how the themes of one become those of the next."""

import asyncio
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from snc_search.analysis.themes.assignment import Assignment, assignment_of, placing
from snc_search.analysis.themes.calendar import Calendar
from snc_search.analysis.tidying import Tidied, edited_outcome, theme_keys
from snc_search.study.definition.edits import Edits
from snc_search.study.definition.pipeline import Conditions
from snc_search.study.execution.outcome import Outcome
from snc_search.text.arrays import unit

THIN = 100  # documents; with fewer, another sample would give other themes
FEWEST_DOCUMENTS, DOCUMENTS_PER_VERTEX, FEWEST_VERTICES = 10, 5, 10
SAME_THEME, SAME_PHRASES = 0.6, 0.5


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
    def phrases(self) -> list[set[str]]:
        """Each theme's keys."""
        return list(map(set, theme_keys(self.outcome))) if self.outcome else []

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


async def evolution_of(tidied: Tidied, calendar: Calendar) -> Evolution:
    """Each period's map gets the user's merges, drops and new names of phrases, and leaves off the corpus's subject."""
    assert tidied.base.matrix
    stages, pipeline = replace(tidied.base_stages, percolates=False), tidied.outcome.pipeline
    subject = [(each, "") for each in tidied.base.matrix.subject if each not in tidied.edits.added]
    edits = Edits((*tidied.edits.rules, *subject))

    async def period(number: int, name: str) -> Period:
        rows = np.flatnonzero(calendar.step == number)
        if len(rows) < FEWEST_DOCUMENTS:
            return Period(name, rows)
        own = stages.subset(rows, **map_size(stages.conditions, len(rows)))
        outcome = await edited_outcome(own, await own.evaluate(pipeline), edits)
        return (
            Period(name, rows, outcome, await assignment_of(own, outcome)) if outcome.partition else Period(name, rows)
        )

    periods = await asyncio.gather(*(period(*each) for each in enumerate(calendar.steps)))
    return Evolution(periods, flows(periods, (await placing(stages, pipeline).vectors()).value.points))


def map_size(whole: Conditions, documents: int) -> dict[str, int]:
    """A small period has fewer vertices than the whole map, and as many edges to each."""
    vertices = min(whole.vertices, max(FEWEST_VERTICES, documents // DOCUMENTS_PER_VERTEX))
    edges = round(whole.edges * vertices / whole.vertices)
    return {"vertices": vertices, "edges": min(edges, vertices * (vertices - 1) // 2)}


def flows(periods: list[Period], points: np.ndarray) -> list[Flow]:
    """Two themes are joined if they have mostly the same phrases, or share one and have the nearest documents."""
    centroids = {
        number: unit(np.array([points[rows].sum(0) for rows in each.themes]))
        for number, each in enumerate(periods)
        if each.themes
    }
    found = []
    for one, other in pairwise(centroids):
        cosines, these, those = centroids[one] @ centroids[other].T, periods[one].phrases, periods[other].phrases
        # The inclusion index: the share of the smaller theme's phrases that both have.
        inclusion = np.array([[len(a & b) / min(len(a), len(b)) for b in those] for a in these])
        alike = np.where(inclusion > 0, cosines, 0)
        is_nearest = ((alike == alike.max(0)) | (alike == alike.max(1, keepdims=True))) & (alike >= SAME_THEME)
        have_documents = np.outer(centroids[one].any(1), centroids[other].any(1))
        pairs = np.argwhere(have_documents & (is_nearest | (inclusion >= SAME_PHRASES))).tolist()
        found += [Flow(one, a, other, b, round(float(cosines[a, b]), 3)) for a, b in pairs]
    return found
