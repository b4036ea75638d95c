"""Themes over time and by group, as tables."""

import numpy as np
import pandas as pd

from snc_search.analysis.themes.statistics import wilson_interval
from snc_search.report.results.review import Review
from snc_search.weighting.support import ALPHA

FEWEST_IN_A_STEP, MOST_STEPS = 20, 40


def trends_table(review: Review) -> pd.DataFrame:
    themes, homes = review.drawing.communities, {each.label: each.community for each in review.drawing.vertices}
    rows = []
    for trend in review.findings.trends:
        if trend.kind == "community":
            theme = themes[int(trend.name)]
            rows.append(vars(trend) | {"name": theme.name, "community": theme.number})
        else:
            rows.append(vars(trend) | {"community": homes.get(trend.name) if trend.on_map else None})
    columns = ["kind", "name", "direction", "q", "documents", "earlier_share", "later_share", "on_map", "community"]
    return pd.DataFrame(rows, columns=columns).astype({"community": "Int64"})


def timeline_table(review: Review) -> pd.DataFrame:
    """Each theme's share of the documents of each time. Thin years are joined, since their shares are noise."""
    findings, rows = review.findings, []
    if findings.calendar:
        dated = int(findings.calendar.counts.sum())
        calendar = findings.calendar.with_at_least(max(min(FEWEST_IN_A_STEP, dated // 4), dated // (3 * MOST_STEPS)))
        calendar = calendar if len(calendar.steps) > 1 else findings.calendar
        directions = {int(each.name): each.direction for each in findings.trends if each.kind == "community"}
        for number, theme in enumerate(review.drawing.communities):
            steps = calendar.step[findings.assignment.theme == number]
            counts = np.bincount(steps[steps >= 0], minlength=len(calendar.steps))
            shares = counts / calendar.counts, *wilson_interval(counts, calendar.counts)
            for time, *figures in zip(calendar.steps, counts, calendar.counts, *shares, strict=True):
                rows.append([theme.number, theme.name, time, *figures, directions[number]])
    columns = ["community", "name", "time", "documents", "all_documents", "share", "low", "high", "direction"]
    return pd.DataFrame(rows, columns=columns)


def groups_table(review: Review) -> pd.DataFrame:
    """`share` is of the group's documents that have a theme."""
    found, rows = review.findings.groups, []
    for i, j in np.ndindex(found.counts.shape) if found else []:
        assert found
        theme, count, expected, q = (
            review.drawing.communities[j],
            found.counts[i, j],
            found.expected[i, j],
            found.q[i, j],
        )
        difference = "" if q >= ALPHA else "more" if count > expected else "fewer"
        share = count / max(1, found.counts[i].sum())
        rows.append([found.names[i], theme.number, theme.name, count, share, expected, difference, q])
    columns = ["group", "community", "name", "documents", "share", "expected", "difference", "q"]
    return pd.DataFrame(rows, columns=columns)


def group_phrases_table(review: Review) -> pd.DataFrame:
    phrases = review.findings.groups.phrases if review.findings.groups else []
    return pd.DataFrame(map(vars, phrases), columns=["group", "phrase", "documents", "share", "share_elsewhere", "q"])


def periods_table(review: Review) -> pd.DataFrame:
    """A row for each theme of each period's own map, or one without a theme for a period that has no map."""
    evolution, rows = review.findings.evolution, []
    for number, period in enumerate(evolution.periods if evolution else []):
        assert evolution
        facts = [period.name, len(period.rows), period.is_thin]
        if number not in review.period_maps:
            rows.append([*facts, None, "", None, None, "", None, "", ""])
            continue
        own = review.period_maps[number]
        for theme, documents, home in zip(own.drawing.communities, period.themes, own.homes, strict=True):
            events = ", ".join(evolution.events(number, theme.number - 1))
            size = len(documents), len(documents) / len(period.rows)
            rows.append(
                [*facts, theme.number, theme.name, *size, events, home + 1, theme.colour, "; ".join(theme.phrases)]
            )
    columns = ["period", "period_documents", "thin", "community", "name", "documents", "share", "event", "home"]
    table = pd.DataFrame(rows, columns=[*columns, "colour", "phrases"])
    return table.astype(dict.fromkeys(["community", "documents", "home"], "Int64"))


def flows_table(review: Review) -> pd.DataFrame:
    evolution = review.findings.evolution

    def end(period: int, theme: int) -> list[object]:
        assert evolution
        return [evolution.periods[period].name, theme + 1, review.period_maps[period].drawing.communities[theme].name]

    rows = [
        [*end(flow.period, flow.theme), *end(flow.next_period, flow.next_theme), flow.similarity]
        for flow in (evolution.flows if evolution else [])
    ]
    columns = ["period", "community", "name", "next_period", "next_community", "next_name", "similarity"]
    return pd.DataFrame(rows, columns=columns)
