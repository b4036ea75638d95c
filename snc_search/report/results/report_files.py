"""Every file of a report. They are cached like any stage, so a finished search does not redo them."""

import asyncio
from functools import partial

from snc_search.analysis.terms import terms_of
from snc_search.analysis.themes.assignment import assignment_of
from snc_search.files import csv_text, frame_csv
from snc_search.report.html.pages import report_page
from snc_search.report.html.views import View, view_of
from snc_search.report.map.drawing import drawing_of
from snc_search.report.map.figures import map_figures
from snc_search.report.results import exports, tables
from snc_search.report.results.result import Result
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages

REPORT_FILES = (
    *("report.html", "map.svg", "map.pdf", "map.png", "network.gexf", "vosviewer.json"),
    *("vertices.csv", "edges.csv", "communities.csv", "documents.csv", "contenders.csv", "terms.csv"),
)


async def report_files(stages: Stages, result: Result) -> dict[str, bytes]:
    content = result.plan.identity, result.plan.dataset, result.featured.number, result.files()
    key = key_of("report", content, stages.corpus.text_key)
    return await stages.engine.node(key, dict[str, bytes], partial(_build, stages, result))


async def figure_files(stages: Stages, result: Result) -> dict[str, bytes]:
    """The map's figures. They need no evidence, so they can be drawn while it is gathered."""
    outcome, years = result.featured.outcome, [document.year for document in result.corpus.documents]
    key = key_of("figures", outcome.matrix, outcome.weighting, outcome.partition)
    return await stages.engine.node(key, dict[str, bytes], partial(stages.engine.workers.run, 0, _draw, outcome, years))


def _draw(outcome: Outcome, years: list[int | None]) -> dict[str, bytes]:
    return map_figures(drawing_of(outcome, years))


async def _build(stages: Stages, result: Result) -> dict[str, bytes]:
    assert result.evidence
    assert result.assignment
    run, outcome, shown = partial(stages.engine.workers.run, 0), result.featured.outcome, _shown(result)
    text, years = await stages.corpus.merged_text(), [document.year for document in result.corpus.documents]

    async def view(each: Outcome) -> View:
        return await run(view_of, each, text, await assignment_of(stages, each), years)

    terms, views = await asyncio.gather(terms_of(stages, outcome), asyncio.gather(*map(view, shown.values())))
    drawing, stability = views[0].drawing, result.evidence.stability

    contenders = result.summary["contenders"]
    texts = {
        "vertices.csv": frame_csv(tables.vertices_table(drawing, views[0].variants)),
        "edges.csv": frame_csv(tables.edges_table(outcome, drawing, stability, result.corpus)),
        "communities.csv": frame_csv(tables.themes_table(drawing, result.assignment, stability)),
        "documents.csv": frame_csv(tables.documents_table(result.corpus, drawing, result.assignment)),
        "terms.csv": frame_csv(tables.terms_table(terms)),
        "contenders.csv": csv_text(list(contenders[0]), (list(each.values()) for each in contenders)),
        "network.gexf": exports.gexf(outcome, drawing),
        "vosviewer.json": exports.vosviewer(drawing),
        "report.html": report_page(result, dict(zip(shown, views, strict=True))),
    }
    return {name: content.encode() for name, content in texts.items()}


def _shown(result: Result) -> dict[str, Outcome]:
    """The featured trial, the best distinct networks, and the map that habit would give."""
    assert result.evidence
    trials = [result.featured, *(each.trial for each in result.evidence.contenders)]
    shown = {f"#{each.rank}  {result.plan.space.describe(each.outcome.pipeline)}": each.outcome for each in trials}
    habit = result.evidence.ablation[0]
    return shown | ({"Habit: TF-CF-Louvain": habit} if habit.state == "complete" else {})
