"""A report's tables, exports and page. The page is cached like any stage, so a finished search does not redo it."""

import asyncio
from functools import partial

from snc_search.analysis.themes.assignment import assignment_of
from snc_search.files import csv_text, frame_csv
from snc_search.report.html.pages import report_page
from snc_search.report.html.views import View, view_of
from snc_search.report.results import exports
from snc_search.report.results.figure_files import FIGURE_FILES
from snc_search.report.results.result import Result
from snc_search.report.results.tables import TABLES
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages

REPORT_FILES = (
    *("report.html", "network.gexf", "vosviewer.json", "contenders.csv"),
    *(f"{name}.csv" for name in TABLES),
    *FIGURE_FILES,
)


async def report_files(stages: Stages, result: Result, figures: dict[str, bytes]) -> dict[str, bytes]:
    assert result.review
    contenders = result.summary["contenders"]
    texts = {
        **{f"{name}.csv": frame_csv(table) for name, table in result.tables.items() if len(table)},
        "contenders.csv": csv_text(list(contenders[0]), (list(each.values()) for each in contenders)),
        "network.gexf": exports.gexf(result.review.outcome, result.review.drawing),
        "vosviewer.json": exports.vosviewer(result.review.drawing),
    }
    content = result.plan.identity, result.plan.dataset, result.plan.command, result.files(), texts, figures
    key = key_of("report", content, stages.corpus.text_key)
    texts["report.html"] = await stages.engine.node(key, str, partial(_page, stages, result))
    return {name: content.encode() for name, content in texts.items()}


async def _page(stages: Stages, result: Result) -> str:
    run, shown = partial(stages.engine.workers.run, 0), _shown(result)
    text, years = await stages.corpus.merged_text(), [document.year for document in result.corpus.documents]

    async def view(each: Outcome) -> View:
        return await run(view_of, each, text, await assignment_of(stages, each), years)

    return report_page(result, dict(zip(shown, await asyncio.gather(*map(view, shown.values())), strict=True)))


def _shown(result: Result) -> dict[str, Outcome]:
    """The featured trial, the best distinct networks, and the map that habit would give."""
    assert result.evidence
    trials = [result.featured, *(each.trial for each in result.evidence.contenders)]
    shown = {f"#{each.rank}  {result.plan.space.describe(each.outcome.pipeline)}": each.outcome for each in trials}
    habit = result.evidence.ablation[0]
    return shown | ({"Habit: TF-CF-Louvain": habit} if habit.state == "complete" else {})
