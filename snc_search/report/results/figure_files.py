"""Every figure of a report. Each is cached by what it shows, so an edit redraws only those that it changes."""

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import Any

import pandas as pd

from snc_search.analysis.themes.calendar import MOST_PERIODS
from snc_search.report.map.figures import FORMATS, figure_files
from snc_search.report.map.flow_charts import flow_chart, records_chart
from snc_search.report.map.map_figure import by_group, by_theme, by_year, map_figure
from snc_search.report.map.theme_charts import Rows, groups_chart, strategic_chart, timeline_chart, trends_chart
from snc_search.report.results.result import Result
from snc_search.report.results.review import Review
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.stages import Stages

FIGURES = (
    *("map", "map-years", "map-groups", "strategic", "timeline", "trends", "groups", "flows", "records"),
    *(f"map-period-{number + 1}" for number in range(MOST_PERIODS)),
)
FIGURE_FILES = tuple(f"{name}.{format}" for name in FIGURES for format in FORMATS)
MOST_SOURCES = 8


async def figures_of(stages: Stages, result: Result) -> dict[str, bytes]:
    assert result.review

    async def files(name: str, draw: Any, *inputs: Any) -> dict[str, bytes]:
        compute = partial(stages.engine.workers.run, 0, figure_files, name, draw, *inputs, result.plan.width)
        return await stages.engine.node(key_of("figures", name, inputs, result.plan.width), dict[str, bytes], compute)

    wanted = [*_maps(result, result.review), *_charts(result, result.review)]
    found = await asyncio.gather(*(files(*each) for each in wanted))
    return {name: content for each in found for name, content in each.items()}


def _maps(result: Result, review: Review) -> Iterator[tuple[Any, ...]]:
    drawing, findings = review.drawing, review.findings
    remarks = [f"Left off, as the subject of the whole corpus: {', '.join(result.subject)}."] if result.subject else []
    heading = " ".join([*([] if result.has_themes else ["No themes beyond chance."]), *remarks])
    yield "map", map_figure, drawing, by_theme(drawing), heading
    if findings.calendar and findings.calendar.unit == "year":
        yield "map-years", map_figure, drawing, by_year(drawing), heading
    if findings.groups and findings.groups.leaning.max() >= 0:
        yield "map-groups", map_figure, drawing, by_group(findings.groups.names, findings.groups.leaning), heading
    for number, own in review.period_maps.items():
        assert findings.evolution
        period = findings.evolution.periods[number]
        thin = " A thin period: another sample would give other themes." if period.is_thin else ""
        heading = f"{period.name}: {len(period.rows):,} documents.{thin}"
        yield f"map-period-{number + 1}", map_figure, own.drawing, by_theme(own.drawing), heading


def _charts(result: Result, review: Review) -> Iterator[tuple[Any, ...]]:
    tables, themes, trends = result.tables, review.drawing.communities, result.trends
    changing = trends[(trends.kind == "phrase") & (trends.direction != "steady")]
    yield "strategic", strategic_chart, _rows(result.themes.filter(regex="^(share|centrality|density)")), themes
    if len(tables["timeline"]):
        yield "timeline", timeline_chart, _rows(tables["timeline"]), themes
    if len(changing):
        yield "trends", trends_chart, _rows(changing)
    if len(tables["groups"]):
        yield "groups", groups_chart, _rows(tables["groups"]), themes
    if review.period_maps:
        yield "flows", flow_chart, _rows(tables["periods"]), _rows(tables["flows"])
    if len(records := tables["records"]):
        yield "records", records_chart, *_record_boxes(records), f"Mapped: {result.documents_in_words}"


def _record_boxes(records: pd.DataFrame) -> tuple[list[str], list[str]]:
    """A database's files count together."""
    sources = records.read.groupby(records.database.where(records.database != "", records.file), sort=False).sum()
    if len(sources) > MOST_SOURCES:
        sources = pd.Series([sources.sum()], [f"{len(sources)} files"])
    reasons = records.iloc[:, 3:-1].sum()
    return (
        [f"Records read: {sources.sum():,}", *(f"  {name}: {count:,}" for name, count in sources.items())],
        [f"Left out: {int(reasons.sum()):,}", *(f"  {name}: {count:,}" for name, count in reasons.items())],
    )


def _rows(table: pd.DataFrame) -> Rows:
    return table.astype(object).where(table.notna(), None).to_dict("records")
