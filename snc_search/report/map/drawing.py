"""A network made ready to draw. The page, the figures and the exports all show this one."""

from dataclasses import dataclass
from functools import cache
from textwrap import wrap
from typing import Any

import numpy as np

from snc_search.report.map.graph import communities_of, community_name, graph_of
from snc_search.report.map.layout import arrange, spread_out
from snc_search.study.execution.outcome import Outcome

# Okabe and Ito's colours, then Tol's: both sets are told apart with any colour vision.
PALETTE = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#332288", "#DDCC77", "#882255", "#117733"]
OTHER = "#999999"
LINE_HEIGHT = 1.15
PAGES = {"wide": (1.55, 0.28), "tall": (0.42, 0.55)}  # the aspect, and the share that discs and labels cover
PADDING = 12


@dataclass(frozen=True)
class Vertex:
    """A disc, with its label's lines centred below it. `at` has its centre on each page; y runs down."""

    label: str
    lines: list[str]
    community: int
    documents: int
    year: float | None
    radius: float
    font: float
    at: dict[str, list[float]]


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


@dataclass(frozen=True)
class Drawing:
    vertices: list[Vertex]
    edges: list[Edge]
    communities: list[Community]
    pages: dict[str, list[float]]

    def colour(self, vertex: int) -> str:
        return self.communities[self.vertices[vertex].community - 1].colour


def drawing_of(outcome: Outcome, years: list[int | None]) -> Drawing:
    assert outcome.matrix and outcome.weighting and outcome.partition
    graph, network = graph_of(outcome), outcome.weighting.network
    counts = np.array([count for _, count in graph.nodes(data="documents")])
    importance = (np.sqrt(counts) - counts.min() ** 0.5) / max(np.ptp(np.sqrt(counts)), 1)
    radii, fonts = (5 + 13 * importance).round(1), (12.5 + 4 * importance).round(1)
    lines = [
        wrap(label, 22, max_lines=3, placeholder="…", break_long_words=len(label) > 30) or [label]
        for _, label in graph.nodes(data="label")
    ]
    widths = np.maximum(2 * radii, [max(map(text_width, each)) for each in lines] * fonts)
    boxes = np.column_stack([widths, 2 * radii + 3 + LINE_HEIGHT * fonts * list(map(len, lines))])

    points = arrange(network, outcome.partition.membership)
    centres = {page: spread_out(points, boxes, *shape) + PADDING for page, shape in PAGES.items()}
    to_disc = np.column_stack([0 * radii, radii - boxes[:, 1] / 2])
    mean_years = _mean_years(outcome, years)
    vertices = [
        Vertex(
            **data,
            lines=lines[i],
            year=mean_years[i],
            radius=float(radii[i]),
            font=float(fonts[i]),
            at={page: (each[i] + to_disc[i]).round(1).tolist() for page, each in centres.items()},
        )
        for i, data in graph.nodes(data=True)
    ]
    strongest = network.weights.max()
    edges = [
        Edge(a, b, data["weight"], round(0.7 + 2.6 * float(data["weight"] / strongest), 2), data.get("relation", ""))
        for a, b, data in graph.edges(data=True)
    ]
    communities = [
        Community(number, community_name(phrases), PALETTE[number - 1] if number <= len(PALETTE) else OTHER, phrases)
        for number, phrases in communities_of(graph).items()
    ]
    pages = {page: ((each + boxes / 2).max(0) + PADDING).round().tolist() for page, each in centres.items()}
    return Drawing(vertices, edges, communities, pages)


def _mean_years(outcome: Outcome, years: list[int | None]) -> list[float | None]:
    assert outcome.matrix
    known = np.array([year or 0 for year in years])
    holders = outcome.matrix.mentions().T
    return [
        round(total / count, 1) if count else None
        for total, count in zip((holders @ known).tolist(), (holders @ (known > 0)).tolist(), strict=True)
    ]


def text_width(line: str) -> float:
    """In units of the font's size, in DejaVu Sans. Browsers' own fonts are no wider."""
    return sum(map(_advance, line))


@cache
def _advance(character: str) -> float:
    font = _font()
    return (
        float(font.load_char(ord(character)).linearHoriAdvance) / 65536 / 100
        if font.get_char_index(ord(character))
        else 1.2
    )


@cache
def _font() -> Any:
    from matplotlib import get_data_path
    from matplotlib.ft2font import FT2Font

    font = FT2Font(f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf")
    font.set_size(100, 72)
    return font
