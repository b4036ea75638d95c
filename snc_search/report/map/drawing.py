"""A network made ready to draw. The page, the figures and the exports all show this one."""

from dataclasses import dataclass, replace
from textwrap import wrap

import numpy as np

from snc_search.report.map.colours import colour
from snc_search.report.map.graph import communities_of, community_name, graph_of
from snc_search.report.map.layout import arrange, spread_out
from snc_search.report.map.text_widths import text_width
from snc_search.study.execution.outcome import Outcome
from snc_search.weighting.network import Network

LINE_HEIGHT = 1.15
PAGES = {"wide": (1.55, 0.28), "tall": (0.42, 0.55)}  # the aspect, and the share that discs and labels cover
PADDING = 12
USER = "user"


@dataclass(frozen=True)
class Vertex:
    """A disc, with its label's lines centred below it. `at` has its centre on each page; y runs down."""

    key: str
    label: str
    lines: list[str]
    community: int
    documents: int
    year: float | None
    radius: float
    font: float
    at: dict[str, list[float]]

    @property
    def box(self) -> tuple[float, float]:
        """The width and height of the disc with its label."""
        width = max(2 * self.radius, self.font * max(map(text_width, self.lines)))
        return width, 2 * self.radius + 3 + LINE_HEIGHT * self.font * len(self.lines)


@dataclass(frozen=True)
class Edge:
    source: int
    target: int
    weight: float
    width: float
    relation: str


@dataclass(frozen=True)
class Community:
    number: int
    name: str
    colour: str
    phrases: list[str]
    named_by: str = ""  # USER, a model's name, or empty if the name is made of its phrases

    @property
    def mark(self) -> str:
        return "" if self.named_by in ("", USER) else " (a model's name)"


@dataclass(frozen=True)
class Drawing:
    vertices: list[Vertex]
    edges: list[Edge]
    communities: list[Community]
    pages: dict[str, list[float]]

    def colour(self, vertex: int) -> str:
        return self.communities[self.vertices[vertex].community - 1].colour


def drawing_of(outcome: Outcome, years: list[int | None]) -> Drawing:
    assert outcome.weighting and outcome.partition
    drawing = unplaced(outcome, years)
    places, pages = laid_out(drawing.vertices, outcome.weighting.network, outcome.partition.membership)
    return replace(
        drawing, vertices=[replace(each, at=at) for each, at in zip(drawing.vertices, places, strict=True)], pages=pages
    )


def unplaced(outcome: Outcome, years: list[int | None]) -> Drawing:
    """All but the positions."""
    assert outcome.matrix and outcome.weighting
    graph, mean_years = graph_of(outcome), _mean_years(outcome, years)
    roots = np.sqrt([count for _, count in graph.nodes(data="documents")])
    importance = ((roots - roots.min()) / max(np.ptp(roots), 1)).tolist()
    vertices = [
        Vertex(
            **data,
            key=outcome.matrix.keys[i],
            lines=wrap(
                data["label"], 22, max_lines=3, placeholder="…", break_long_words=_has_endless_word(data["label"])
            )
            or [" "],
            year=mean_years[i],
            radius=round(5 + 13 * importance[i], 1),
            font=round(12.5 + 4 * importance[i], 1),
            at={},
        )
        for i, data in graph.nodes(data=True)
    ]
    strongest = outcome.weighting.network.weights.max()
    edges = [
        Edge(a, b, data["weight"], round(0.7 + 2.6 * float(data["weight"] / strongest), 2), data.get("relation", ""))
        for a, b, data in graph.edges(data=True)
    ]
    communities = [
        Community(number, community_name(phrases), colour(number - 1), phrases)
        for number, phrases in communities_of(graph).items()
    ]
    return Drawing(vertices, edges, communities, {})


def laid_out(
    vertices: list[Vertex], network: Network, membership: np.ndarray
) -> tuple[list[dict[str, list[float]]], dict[str, list[float]]]:
    """Each vertex's `at`, and each page's size."""
    boxes, points = np.array([each.box for each in vertices]), arrange(network, membership)
    centres = {page: spread_out(points, boxes, *shape) + PADDING for page, shape in PAGES.items()}
    to_disc = np.array([[0, each.radius] for each in vertices]) - boxes * [0, 0.5]
    places = [
        {page: (each[i] + to_disc[i]).round(1).tolist() for page, each in centres.items()} for i in range(len(boxes))
    ]
    return places, {page: ((each + boxes / 2).max(0) + PADDING).round().tolist() for page, each in centres.items()}


def _has_endless_word(label: str) -> bool:
    return any(len(word) > 30 for word in label.split())


def _mean_years(outcome: Outcome, years: list[int | None]) -> list[float | None]:
    assert outcome.matrix
    known = np.array([year or 0 for year in years])
    holders = outcome.matrix.mentions().T
    return [
        round(total / count, 1) if count else None
        for total, count in zip((holders @ known).tolist(), (holders @ (known > 0)).tolist(), strict=True)
    ]
