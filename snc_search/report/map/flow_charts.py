"""Charts of what becomes of themes from period to period, and of records on the way to the corpus."""

from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np

from snc_search.report.map.colours import INK
from snc_search.report.map.theme_charts import FONT, USUAL_MILLIMETRES, Rows, blank

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BAR, GAP, LEAST_HEIGHT = 0.04, 0.075, 0.02


def flow_chart(themes: Rows, flows: Rows, millimetres: float | None) -> Figure:
    """A column for each period. A bar is a theme, as tall as its share, and a band joins it to what it becomes."""
    periods = list(dict.fromkeys(row["period"] for row in themes))
    figure = blank(millimetres, 1 + 0.62 * max(sum(row["period"] == each for row in themes) for each in periods))
    axes = figure.subplots()
    axes.set_axis_off()
    characters, bars = int((millimetres or USUAL_MILLIMETRES) / 2 / len(periods)), {}
    for x, period in enumerate(periods):
        own, top = sorted((row for row in themes if row["period"] == period), key=lambda row: row["home"] or 0), 0.0
        thin = ", too few for a map" if not own[0]["community"] else ", thin" if own[0]["thin"] else ""
        axes.text(
            x,
            -0.03,
            fill(f"{period}\nn = {own[0]['period_documents']:,}{thin}", characters, replace_whitespace=False),
            size=FONT - 1,
        )
        for row in (each for each in own if each["community"]):
            height = max(LEAST_HEIGHT, row["share"])
            bars[period, row["community"]] = x, top, height, row["colour"]
            axes.bar(x, height, BAR, top, align="edge", color=row["colour"])
            events = "" if row["event"] == "continues" else f" [{row['event']}]"
            axes.text(
                x + 1.6 * BAR,
                top,
                fill(row["name"], characters, max_lines=2, placeholder="…", break_long_words=False)
                + events.replace(" [", "\n["),
                va="top",
                size=FONT - 2,
                color=INK,
            )
            top += height + GAP
    across = np.linspace(0, 1, 30)
    for flow in flows:
        (x, *left, colour), (next_x, *right, _) = (bars[end] for end in _ends(flow))
        (start, end), ease = (
            (_slot(flow, flows, side, *bar) for side, bar in enumerate([left, right])),
            across**2 * (3 - 2 * across),
        )
        edges = start[:, None] + (end - start)[:, None] * ease
        axes.fill_between(
            x + BAR + (next_x - x - BAR) * across, *edges, color=colour, alpha=0.22, linewidth=0, zorder=0
        )
    axes.set_xlim(0, len(periods))
    axes.set_ylim(axes.get_ylim()[1], -0.14)
    return figure


def _ends(flow: dict[str, Any]) -> list[tuple[str, int]]:
    return [(flow["period"], flow["community"]), (flow["next_period"], flow["next_community"])]


def _slot(flow: dict[str, Any], flows: Rows, side: int, top: float, height: float) -> np.ndarray:
    """The part of a bar that one of its bands takes."""
    sharing = [each for each in flows if _ends(each)[side] == _ends(flow)[side]]
    return top + height * (sharing.index(flow) + np.arange(2)) / len(sharing)


def records_chart(read: list[str], dropped: list[str], kept: str, millimetres: float | None) -> Figure:
    """As in a PRISMA diagram. Each list has a box's lines."""
    characters = int((millimetres or USUAL_MILLIMETRES) / 3.6)
    read, dropped, mapped = (
        "\n".join(fill(line, characters) for line in box).splitlines() for box in (read, dropped, [kept])
    )
    middle = len(read) + 2.5
    last = middle + len(dropped) + 2.5
    figure = blank(millimetres, 0.16 * (last + len(mapped) + 2))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(last + len(mapped) + 1, -1))
    figure.set_layout_engine("none")
    axes.set_axis_off()
    box = {"boxstyle": "square,pad=0.6", "facecolor": "white", "edgecolor": INK, "linewidth": 0.7}
    for lines, x, y in (read, 0.03, 0), (dropped, 0.42, middle), (mapped, 0.03, last):
        axes.text(x, y, "\n".join(lines), va="top", bbox=box, linespacing=1.35)
    arrow = {"arrowstyle": "->", "color": INK, "linewidth": 0.7}
    axes.annotate("", (0.12, last - 0.5), (0.12, 0), arrowprops=arrow, zorder=0)
    axes.annotate(
        "", (0.41, middle + len(dropped) / 2), (0.12, middle + len(dropped) / 2), arrowprops=arrow | {"shrinkA": 0}
    )
    return figure
