"""The map as a figure for a paper, coloured by theme, year or group."""

from dataclasses import dataclass
from textwrap import shorten, wrap
from typing import TYPE_CHECKING

import numpy as np

from snc_search.report.map.colours import FAINT, INK, OTHER, YEAR_COLOURS, colour, year_scale
from snc_search.report.map.drawing import LINE_HEIGHT, Drawing
from snc_search.report.map.figures import MILLIMETRES
from snc_search.report.map.text_widths import text_width

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

USUAL_INCHES = 10
TALLEST_INCHES = 9.2  # of a journal's column
NARROW_MILLIMETRES = 120  # below this, the tall layout has the larger letters
BACKING = [(-1, -0.8), (1, -0.8), (1, 0.22), (-1, 0.22)]  # a label's corners, in half widths and in font sizes
LEGEND_FONT, ROW = 13, 24


@dataclass(frozen=True)
class Colouring:
    """Each vertex's colour, and the legend's entries with theirs. Only under themes do links take a colour."""

    colours: list[str]
    legend: list[tuple[str, str]]
    colours_links: bool = False


def by_theme(drawing: Drawing) -> Colouring:
    legend = [
        (f"{each.number}  {shorten(each.name, 72, placeholder='…')}{each.mark}", each.colour)
        for each in drawing.communities
    ]
    return Colouring([drawing.colour(vertex) for vertex in range(len(drawing.vertices))], legend, colours_links=True)


def by_year(drawing: Drawing) -> Colouring:
    low, high = year_scale([each.year for each in drawing.vertices if each.year])
    stops, channels = (
        np.linspace(low, high, len(YEAR_COLOURS)),
        np.array([list(bytes.fromhex(each[1:])) for each in YEAR_COLOURS]),
    )

    def shade(year: float | None) -> str:
        return "#" + bytes(round(np.interp(year, stops, each)) for each in channels.T).hex() if year else OTHER

    legend = [
        (f"Mean year {year:.0f}" if high - low > 8 else f"Mean year {year:.1f}", shade(year)) for year in stops.tolist()
    ]
    return Colouring([shade(each.year) for each in drawing.vertices], legend)


def by_group(names: list[str], leaning: np.ndarray) -> Colouring:
    legend = [
        (f"Commoner in {shorten(name, 50, placeholder='…')}", colour(number))
        for number, name in enumerate(names)
        if number in leaning
    ]
    return Colouring(
        [colour(each) if each >= 0 else OTHER for each in leaning.tolist()], [*legend, ("No clear difference", OTHER)]
    )


def map_figure(drawing: Drawing, colouring: Colouring, heading: str, millimetres: float | None) -> Figure:
    from matplotlib.figure import Figure

    page = "tall" if millimetres and millimetres < NARROW_MILLIMETRES else "wide"
    width, height = drawing.pages[page]
    column = 50 + LEGEND_FONT * max(text_width(name) for name, _ in colouring.legend)
    width = max(width, column)
    rows = -(-len(colouring.legend) // max(1, min(5, int(width // column))))
    lines = wrap(heading, int(width / (0.6 * LEGEND_FONT)))
    top, bottom = -ROW * len(lines), height + 20 + ROW * rows
    inches = millimetres / MILLIMETRES if millimetres else max(USUAL_INCHES, min(width / 200, 30))
    spare = max(0, (bottom - top) * inches / TALLEST_INCHES - width) if page == "tall" else 0
    points = 72 * inches / (width + spare)  # in one unit of the drawing

    figure = Figure(figsize=(inches, points * (bottom - top) / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-spare / 2, width + spare / 2), ylim=(bottom, top))
    axes.set_axis_off()
    _draw_network(axes, drawing, colouring, page, points)
    for number, line in enumerate(lines):
        axes.text(12, top + ROW * (number + 0.8), line, size=LEGEND_FONT * points, color=INK)
    places = [(24 + column * (i // rows), height + 20 + ROW * (i % rows)) for i in range(len(colouring.legend))]
    across, down = np.transpose(places)
    axes.scatter(across, down, s=(12 * points) ** 2, c=[each for _, each in colouring.legend], linewidths=0)
    for (x, y), (name, _) in zip(places, colouring.legend, strict=True):
        axes.text(x + 14, y, name, size=LEGEND_FONT * points, va="center_baseline", color=INK)
    return figure


def _draw_network(axes: Axes, drawing: Drawing, colouring: Colouring, page: str, points: float) -> None:
    from matplotlib.collections import LineCollection, PolyCollection

    at, colours = [vertex.at[page] for vertex in drawing.vertices], colouring.colours
    ends = [(edge.source, edge.target) for edge in drawing.edges]
    links = LineCollection(
        [(at[one], at[other]) for one, other in ends],
        colors=[
            colours[one] if colouring.colours_links and colours[one] == colours[other] else FAINT for one, other in ends
        ],
        linewidths=[edge.width * points for edge in drawing.edges],
        alpha=0.45,
        zorder=1,
    )
    axes.add_collection(links, autolim=False)
    areas = [(2 * vertex.radius * points) ** 2 for vertex in drawing.vertices]
    across, down = np.transpose(at)
    axes.scatter(across, down, s=areas, c=colours, edgecolors="white", linewidths=points, zorder=2)
    lines = [
        (line, x, y + vertex.radius + vertex.font * (1 + number * LINE_HEIGHT), vertex.font)
        for vertex, (x, y) in zip(drawing.vertices, at, strict=True)
        for number, line in enumerate(vertex.lines)
    ]
    # One collection, since a box for each text takes longer than the rest of the figure.
    backings = [
        [(x + side * font * text_width(line) / 2, y + rise * font) for side, rise in BACKING]
        for line, x, y, font in lines
    ]
    axes.add_collection(
        PolyCollection(backings, facecolors="white", linewidths=0, alpha=0.7, zorder=2.5), autolim=False
    )
    for line, x, y, font in lines:
        axes.text(x, y, line, size=font * points, ha="center", color=INK)
