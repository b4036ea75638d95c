"""Drawings that keep the places and colours of others, so that the reader sees what has changed."""

from dataclasses import replace

import numpy as np

from snc_search.analysis.tidying import matches
from snc_search.report.map.colours import colour
from snc_search.report.map.drawing import Drawing, Vertex, laid_out
from snc_search.report.map.layout import MARGIN
from snc_search.weighting.network import Network

SPIRAL = np.arange(3000)
NEARBY = 6 * np.sqrt(SPIRAL)[:, None] * np.column_stack([np.cos(2.4 * SPIRAL), np.sin(2.4 * SPIRAL)])  # nearest first


def like(drawing: Drawing, before: Drawing, moved: dict[str, list[float]]) -> Drawing:
    """Only a phrase that is new, or whose label no longer fits, gets another place. `moved` are the user's own."""
    earlier = {each.key: each for each in before.vertices}
    places = {
        page: _kept_places(drawing, earlier, page, size, moved if page == "wide" else {})
        for page, size in before.pages.items()
    }
    vertices = [
        replace(each, at={page: points[i].round(1).tolist() for page, points in places.items()})
        for i, each in enumerate(drawing.vertices)
    ]
    pages = {
        page: np.maximum(size, _corners(vertices, places[page])[1].max(0).round()).tolist()
        for page, size in before.pages.items()
    }

    same = matches(_theme_keys(drawing), _theme_keys(before))
    colours = {theme: before.communities[other].colour for theme, other in same.items()}
    spare = (colour(number) for number in range(len(before.communities), len(before.communities) + len(vertices)))
    communities = [replace(each, colour=colours.get(i) or next(spare)) for i, each in enumerate(drawing.communities)]
    return replace(drawing, vertices=vertices, communities=communities, pages=pages)


def on_one_layout(drawings: list[Drawing], homes: list[list[int]], colours: list[str]) -> list[Drawing]:
    """Maps of periods, in which a phrase has one place. Each theme takes the colour of its home on the whole map."""
    union: dict[str, tuple[Vertex, int]] = {}
    for drawing, own in zip(drawings, homes, strict=True):
        for vertex in drawing.vertices:
            if vertex.key not in union or vertex.documents > union[vertex.key][0].documents:
                union[vertex.key] = vertex, own[vertex.community - 1]
    numbers = {key: number for number, key in enumerate(union)}
    ends = (
        (each.vertices[edge.source].key, each.vertices[edge.target].key) for each in drawings for edge in each.edges
    )
    edges = np.unique([sorted([numbers[one], numbers[other]]) for one, other in ends], axis=0)
    vertices, membership = zip(*union.values(), strict=True)
    places, pages = laid_out(list(vertices), Network(len(union), edges, np.ones(len(edges))), np.array(membership))
    return [
        replace(
            drawing,
            vertices=[replace(each, at=places[numbers[each.key]]) for each in drawing.vertices],
            communities=[
                replace(each, colour=colours[home]) for each, home in zip(drawing.communities, own, strict=True)
            ],
            pages=pages,
        )
        for drawing, own in zip(drawings, homes, strict=True)
    ]


def _theme_keys(drawing: Drawing) -> list[tuple[str, ...]]:
    return [
        tuple(each.key for each in drawing.vertices if each.community == theme.number) for theme in drawing.communities
    ]


def _kept_places(
    drawing: Drawing, earlier: dict[str, Vertex], page: str, size: list[float], moved: dict[str, list[float]]
) -> np.ndarray:
    vertices = drawing.vertices
    points = np.array(
        [
            moved.get(each.key) or (earlier[each.key].at[page] if each.key in earlier else [np.nan] * 2)
            for each in vertices
        ],
        float,
    )
    points = np.maximum(points, -_corners(vertices, np.zeros(points.shape))[0])  # on the page
    for i, vertex in enumerate(vertices):
        if vertex.key in moved or (vertex.key in earlier and vertex.lines == earlier[vertex.key].lines):
            continue
        if np.isnan(points[i, 0]):
            linked = [edge.source + edge.target - i for edge in drawing.edges if i in (edge.source, edge.target)]
            placed = [points[each] for each in linked if not np.isnan(points[each, 0])]
            points[i] = np.mean(placed, axis=0) if placed else np.array(size) / 2
        low, high = _corners(vertices, points)
        others = np.arange(len(vertices)) != i
        shifted_low, shifted_high = (low[i] + NEARBY)[:, None], (high[i] + NEARBY)[:, None]
        clashes = ((shifted_low < high[others] + MARGIN / 2) & (low[others] - MARGIN / 2 < shifted_high)).all(2).any(1)
        points[i] += NEARBY[np.argmin(clashes | (shifted_low[:, 0] < 0).any(1))]
    return points


def _corners(vertices: list[Vertex], points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The top left and bottom right of each disc with its label."""
    boxes = np.array([each.box for each in vertices])
    low = points - np.column_stack([boxes[:, 0] / 2, [each.radius for each in vertices]])
    return low, low + boxes
