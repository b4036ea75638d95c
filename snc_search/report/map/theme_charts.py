"""Charts of the themes. Each takes its table as rows, the themes, and a width in millimetres."""

from textwrap import fill, shorten
from typing import TYPE_CHECKING, Any

import numpy as np

from snc_search.report.map.colours import FAINT, INK, PALETTE
from snc_search.report.map.drawing import Community
from snc_search.report.map.figures import MILLIMETRES

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Rows = list[dict[str, Any]]
USUAL_MILLIMETRES = 174
FONT = 8
MOST_PHRASES = 12  # of those that rise, and of those that fall
MOST_TICKS = 4
NUMBER_PLACES = [(7, 7), (-13, 7), (7, -13), (-13, -13)]  # around a point, for themes that coincide


def blank(millimetres: float | None, height: float) -> Figure:
    """The height is in inches. Letters keep their size at any width."""
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams["font.size"] = FONT  # within `styled`, which puts it back
    return Figure(figsize=((millimetres or USUAL_MILLIMETRES) / MILLIMETRES, height), layout="constrained")


def title_of(theme: Community, characters: int) -> str:
    return fill(f"{theme.number}  {theme.name}{theme.mark}", characters, max_lines=2, placeholder="…")


def timeline_chart(rows: Rows, themes: list[Community], millimetres: float | None) -> Figure:
    """A panel for each theme: its share of the documents of each time, with the 95% interval."""
    width = millimetres or USUAL_MILLIMETRES
    columns = min(len(themes), max(2, int(width // 55)))
    figure = blank(millimetres, 0.3 + 1.45 * -(-len(themes) // columns))
    panels = figure.subplots(-(-len(themes) // columns), columns, squeeze=False).ravel()
    top = 100 * max(row["high"] for row in rows)
    for axes, theme in zip(panels, themes, strict=False):
        own = [row for row in rows if row["community"] == theme.number]
        places, (share, low, high) = (
            np.arange(len(own)),
            100 * np.array([[row[each] for row in own] for each in ("share", "low", "high")]),
        )
        axes.fill_between(places, low, high, color=theme.colour, alpha=0.2, linewidth=0)
        axes.plot(places, share, color=theme.colour, marker="o", markersize=2)
        ticks = np.unique(
            np.linspace(0, len(own) - 1, 2 if width / columns < 50 else MOST_TICKS - (len(own[-1]["time"]) > 4))
            .round()
            .astype(int)
        )
        axes.set_xticks(ticks, [own[each]["time"].replace(" to ", " to\n") for each in ticks], size=FONT - 1)
        axes.set(ylim=(0, top), yticks=np.arange(0, top, 25 if top > 50 else 10))
        axes.set_title(title_of(theme, int(width / columns / 2)), size=FONT - 1, loc="left")
        x, side = (0.97, "right") if own[0]["direction"] == "falling" else (0.03, "left")
        trend = own[0]["direction"].replace("steady", "no clear trend")
        axes.text(x, 0.97, trend, transform=axes.transAxes, ha=side, va="top", color=INK)
    for axes in panels[len(themes) :]:
        axes.remove()
    figure.supylabel("Share of documents (%)", size=FONT)
    return figure


def trends_chart(rows: Rows, millimetres: float | None) -> Figure:
    """Arrows from a phrase's share in the earlier half of the documents to that in the later."""
    rising, falling = ([row for row in rows if row["direction"] == each] for each in ("rising", "falling"))
    shown = [*rising[:MOST_PHRASES], *falling[-MOST_PHRASES:]]
    figure = blank(millimetres, 0.8 + 0.19 * len(shown))
    axes = figure.subplots()
    for place, row in enumerate(shown):
        is_rising, shares = row["direction"] == "rising", [100 * row["earlier_share"], 100 * row["later_share"]]
        axes.plot(
            shares, [place] * 2, color=PALETTE[0 if is_rising else 5], marker=">" if is_rising else "<", markevery=[1]
        )
    axes.set_yticks(range(len(shown)), [shorten(row["name"], 40, placeholder="…") for row in shown])
    axes.set(ylim=(len(shown) - 0.4, -0.6), xlim=(0, None), xlabel="Share of documents (%),\nearlier half → later half")
    return figure


def strategic_chart(rows: Rows, themes: list[Community], millimetres: float | None) -> Figure:
    """The lines cross at the medians."""
    figure = blank(millimetres, 3.9 + 0.16 * len(themes))
    axes = figure.subplots(
        subplot_kw={"xlabel": "Centrality: links to other themes", "ylabel": "Density: links within"}
    )
    axes.axvline(np.median([row["centrality"] for row in rows]), color=FAINT, linewidth=0.6)
    axes.axhline(np.median([row["density"] for row in rows]), color=FAINT, linewidth=0.6)
    points = np.array([[row["centrality"], row["density"]] for row in rows])
    for number, (row, theme) in enumerate(zip(rows, themes, strict=True)):
        x, y = points[number]
        axes.plot(
            [row["centrality_low"], row["centrality_high"], np.nan, x, x],
            [y, y, np.nan, row["density_low"], row["density_high"]],
            color=theme.colour,
            linewidth=0.8,
        )
        axes.plot(
            x, y, "o", color=theme.colour, markersize=6 + 22 * row["share"] ** 0.5, markeredgecolor="white", alpha=0.8
        )
        crowd = (np.abs(points[:number] - points[number]) < 0.05 * np.ptp(points, axis=0)).all(1).sum()
        offset = NUMBER_PLACES[crowd % len(NUMBER_PLACES)]
        axes.annotate(str(theme.number), (x, y), offset, textcoords="offset points", color=INK)
        axes.plot([], [], "o", color=theme.colour, label=title_of(theme, 60))
    axes.margins(0.1)
    axes.set_xlim(left=max(axes.get_xlim()[0], -0.05 * axes.get_xlim()[1]))
    corners = {"Motor": (1, 1), "Niche": (0, 1), "Basic": (1, 0), "Emerging or declining": (0, 0)}
    for name, (x, y) in corners.items():
        side: dict[str, Any] = {"ha": "right" if x else "left", "va": "top" if y else "bottom"}
        axes.annotate(name, (0.01 + 0.98 * x, 0.01 + 0.98 * y), xycoords="axes fraction", color="#5f6a76", **side)
    figure.legend(loc="outside lower left", frameon=False, ncols=1 if (millimetres or USUAL_MILLIMETRES) < 170 else 2)
    return figure


def groups_chart(rows: Rows, themes: list[Community], millimetres: float | None) -> Figure:
    """Each group's documents by theme. An arrow marks a share that is above or below the others' beyond chance."""
    names = list(dict.fromkeys(row["group"] for row in rows))
    shares = np.array([row["share"] for row in rows]).reshape(len(names), -1).T
    figure = blank(millimetres, 1.8 + 0.33 * len(themes))
    axes = figure.subplots()
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1.6 * shares.max(), aspect="auto")
    is_crowded = (millimetres or USUAL_MILLIMETRES) < 45 + 10 * len(names)
    for row in rows:
        mark = {"more": "↑", "fewer": "↓"}.get(row["difference"], "")
        axes.text(
            names.index(row["group"]),
            row["community"] - 1,
            f"{100 * row['share']:.0f}{mark}",
            ha="center",
            va="center",
            size=FONT - 1 - is_crowded,
        )
    axes.set_title("Share of each group (%); ↑↓ beyond chance", size=FONT, loc="right")
    axes.set_yticks(range(len(themes)), [title_of(each, 18 if is_crowded else 28) for each in themes], size=FONT - 1)
    sizes = [sum(row["documents"] for row in rows if row["group"] == each) for each in names]
    labels = [f"{shorten(name, 28, placeholder='…')} ({size:,})" for name, size in zip(names, sizes, strict=True)]
    axes.set_xticks(
        range(len(names)), labels, size=FONT - 1, rotation=90 if is_crowded else 35, ha="right", rotation_mode="anchor"
    )
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    return figure
