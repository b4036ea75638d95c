"""The map as a figure for a paper."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from textwrap import shorten
from typing import TYPE_CHECKING

from snc_search.report.map.drawing import LINE_HEIGHT, PALETTE, Drawing, text_width

if TYPE_CHECKING:
    from matplotlib.figure import Figure

STYLE = {
    "text.parse_math": False,  # a phrase with $ in it is text
    "svg.fonttype": "none",
    "svg.hashsalt": "snc-search",
    "pdf.fonttype": 42,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "axes.spines.top": False,
    "axes.spines.right": False,
}
WIDTH_INCHES = 10
INK, FAINT = "#1d232a", "#8f98a3"
LEGEND_FONT, LEGEND_ROW = 13, 24


@contextmanager
def styled() -> Iterator[None]:
    from matplotlib import style

    with style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def saved(figure: "Figure", format: str, tight: bool = False) -> bytes:
    """Undated, so that the same figure is the same file."""
    buffer = io.BytesIO()
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
    figure.savefig(buffer, format=format, dpi=300, metadata=undated, bbox_inches="tight" if tight else None)
    return buffer.getvalue()


def map_figures(drawing: Drawing) -> dict[str, bytes]:
    with styled():
        figure = _map(drawing)
        return {f"map.{format}": saved(figure, format) for format in ("svg", "pdf", "png")}


def _map(drawing: Drawing) -> "Figure":
    from matplotlib.collections import LineCollection
    from matplotlib.figure import Figure

    width, height = drawing.pages["wide"]
    legend = [
        (f"{each.number}  {shorten(each.name, 72, placeholder='…')}", each.colour)
        for each in drawing.communities[: len(PALETTE)]
    ]
    column = 50 + LEGEND_FONT * max(text_width(name) for name, _ in legend)
    width = max(width, column)
    rows = -(-len(legend) // max(1, min(3, int(width // column))))
    bottom = height + 20 + LEGEND_ROW * rows
    inches = max(WIDTH_INCHES, min(width / 200, 30))
    points = 72 * inches / width  # in one unit of the drawing

    figure = Figure(figsize=(inches, inches * bottom / width))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(bottom, 0))
    axes.set_axis_off()
    at = [vertex.at["wide"] for vertex in drawing.vertices]
    ends = [(drawing.colour(edge.source), drawing.colour(edge.target)) for edge in drawing.edges]
    lines = LineCollection(
        [(at[edge.source], at[edge.target]) for edge in drawing.edges],
        colors=[one if one == other else FAINT for one, other in ends],
        linewidths=[edge.width * points for edge in drawing.edges],
        alpha=0.45,
        zorder=1,
    )
    axes.add_collection(lines, autolim=False)
    areas = [(2 * vertex.radius * points) ** 2 for vertex in drawing.vertices]
    colours = [drawing.colour(number) for number in range(len(at))]
    axes.scatter(
        [x for x, _ in at], [y for _, y in at], s=areas, c=colours, edgecolors="white", linewidths=points, zorder=2
    )
    backing = {"boxstyle": "round,pad=0.06", "facecolor": "white", "edgecolor": "none", "alpha": 0.7}
    for vertex, (x, y) in zip(drawing.vertices, at, strict=True):
        for number, line in enumerate(vertex.lines):
            baseline = y + vertex.radius + vertex.font * (1 + number * LINE_HEIGHT)
            axes.text(x, baseline, line, size=vertex.font * points, ha="center", color=INK, bbox=backing)
    for number, (name, colour) in enumerate(legend):
        x, y = 24 + column * (number // rows), height + 20 + LEGEND_ROW * (number % rows)
        axes.scatter(x, y, s=(12 * points) ** 2, c=colour, linewidths=0)
        axes.text(x + 14, y, name, size=LEGEND_FONT * points, va="center_baseline", color=INK)
    return figure
