"""A map with the sources behind each of its parts, as the report's page shows it."""

from dataclasses import dataclass

import numpy as np

from snc_search.analysis.quotations import Quotations, Quote
from snc_search.analysis.themes.assignment import Assignment
from snc_search.extraction.phrases.phrase import phrases_of
from snc_search.report.map.drawing import Drawing, drawing_of
from snc_search.report.map.graph import documents_behind
from snc_search.study.execution.outcome import Outcome
from snc_search.text.text import Text

MOST_SOURCES = 5
SOURCES_PER_MAP = 750  # shared among its parts, which bounds the page's size


@dataclass(frozen=True)
class Sources:
    """How many documents lie behind a part of the map, and the most telling with their sentences."""

    total: int
    shown: list[tuple[int, list[Quote]]]


@dataclass(frozen=True)
class View:
    drawing: Drawing
    variants: list[list[str]]
    vertices: list[Sources]
    edges: list[Sources]
    communities: list[Sources]


def view_of(outcome: Outcome, text: Text, assignment: Assignment, years: list[int | None]) -> View:
    assert outcome.matrix and outcome.weighting and outcome.partition
    drawing, phrases = drawing_of(outcome, years), phrases_of(text, outcome.matrix)
    quotations = Quotations(text, phrases)
    scores, membership = (
        (outcome.matrix.sparse() + outcome.matrix.mentions()).astype(np.float32).tocsc(),
        outcome.partition.membership,
    )
    most = max(1, min(MOST_SOURCES, SOURCES_PER_MAP // (len(drawing.vertices) + len(drawing.edges))))

    def sources(documents: np.ndarray, vertices: np.ndarray) -> Sources:
        held = scores[:, vertices].tocsr()[documents].toarray()
        shown = []
        for row in np.argsort(-held.sum(1), kind="stable")[:most]:
            strongest = [int(vertices[i]) for i in np.argsort(-held[row], kind="stable")[:2] if held[row, i]]
            shown.append((int(documents[row]), quotations.quotes(int(documents[row]), strongest)))
        return Sources(len(documents), shown)

    homes, edges = assignment.theme, outcome.weighting.network.edges
    return View(
        drawing,
        [each.variants for each in phrases],
        [sources(scores[:, [vertex]].indices, np.array([vertex])) for vertex in range(len(membership))],
        [sources(np.array(rows, int), ends) for rows, ends in zip(documents_behind(outcome), edges, strict=True)],
        [
            sources(np.flatnonzero(homes == each), np.flatnonzero(membership == each))
            for each in range(membership.max() + 1)
        ],
    )
