"""The figures of the analyses."""

from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from snc_search.analysis.significance import ALPHA, RankTest
from snc_search.report.map.colours import INK, OTHER, PALETTE

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _figure(width: float, height: float) -> Figure:
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def critical_difference(test: RankTest, title: str) -> Figure:
    """Mean ranks, with a bar joining the methods that Nemenyi's test cannot tell apart."""
    from scikit_posthocs import critical_difference_diagram

    figure = _figure(8, 1.3 + 0.2 * len(test.mean_ranks))
    axes = figure.subplots()
    critical_difference_diagram(
        test.mean_ranks,
        test.pairs,
        alpha=ALPHA,
        ax=axes,
        text_h_margin=0.02 * len(test.mean_ranks),
        label_fmt_left="{label} ({rank:.2f})",
        label_fmt_right="({rank:.2f}) {label}",
        color_palette=[INK] * len(test.mean_ranks),
        elbow_props={"linewidth": 0.7},
        crossbar_props={"color": PALETTE[0], "linewidth": 3},
    )
    axes.spines["top"].set_visible(True)
    figures = f"{test.verdict}, {test.blocks} blocks, critical difference {test.critical_difference:.2f}"
    axes.set_title(f"{title}: mean rank ({figures})", size=10, pad=24)
    return figure


def sankey(flows: pd.DataFrame) -> Figure:
    """Each row is a band of equal width through the columns' values, coloured by its last."""
    figure = _figure(8, 5)
    axes = figure.subplots()
    axes.set_axis_off()
    axes.invert_yaxis()
    codes = flows.apply(lambda column: pd.factorize(column)[0])
    codes.iloc[:, -1] = pd.factorize(flows.iloc[:, -1], sort=True)[0]
    tops = {}
    for place, name in enumerate(flows):
        order = codes.sort_values([name, *codes.columns[::-1].drop(name)]).index
        gap = 0.25 * len(flows) / max(1, codes[name].max())
        tops[name] = pd.Series(np.arange(len(flows)), order) + gap * codes[name]
        for value, rows in tops[name].groupby(flows[name]):
            axes.bar(place, len(rows), 0.03, rows.min(), color=INK)
            side: dict[str, Any] = (
                {"x": place - 0.04, "ha": "right"} if place == 0 else {"x": place + 0.04, "ha": "left"}
            )
            backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1}
            axes.text(y=rows.mean() + 0.5, s=f"{value} ({len(rows)})", va="center", bbox=backing, **side)
    across = np.linspace(0, 1, 30)
    ease = across**2 * (3 - 2 * across)
    colours = flows.iloc[:, -1].map({"RI > 0": PALETTE[0], "RI = 0": PALETTE[1]}).fillna(OTHER)
    for place, (left, right) in enumerate(pairwise(flows)):
        for row in flows.index:
            edge = tops[left][row] + (tops[right][row] - tops[left][row]) * ease
            axes.fill_between(place + across, edge, edge + 1, color=colours[row], alpha=0.45, linewidth=0, zorder=0)
    return figure


def perturbation_curves(curves: pd.DataFrame) -> Figure:
    figure = _figure(6, 3.8)
    axes = figure.subplots(subplot_kw={"xlabel": "Vertices damaged, k", "ylabel": "Objective at k / objective at 0"})
    for name, colour, dashes in zip(curves, PALETTE, ["-", "--", "-.", ":"], strict=False):
        axes.plot(curves[name], dashes, color=colour, label=name)
    axes.legend(frameon=False)
    return figure
