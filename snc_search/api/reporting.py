"""From a finished ranking to the report: the evidence, the findings and the files."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace

from snc_search.analysis.chance import chance_of
from snc_search.analysis.evidence import gather_evidence
from snc_search.report.results.figure_files import figures_of
from snc_search.report.results.report_files import report_files
from snc_search.report.results.result import Result
from snc_search.report.results.review import Review, drawn, review_of
from snc_search.study.execution.events import Progress
from snc_search.study.execution.stages import Stages


async def reported(stages: Stages, result: Result) -> tuple[Result, Mapping[str, str | bytes]]:
    stages.engine.emit(Progress("Report", 0, 2))
    outcome = result.featured.outcome

    async def review() -> Review:
        drawing = await drawn(stages, result.corpus, outcome)
        return await review_of(stages, result.corpus, outcome, drawing, result.plan.periods)

    found, evidence, chance = await asyncio.gather(
        review(), gather_evidence(stages, result.standings, outcome, None), chance_of(stages, outcome)
    )
    result = replace(result, evidence=evidence, chance=chance, review=found)
    stages.engine.emit(Progress("Report", 1, 2))
    figures = await figures_of(stages, result)
    files = {**result.files(), **figures, **await report_files(stages, result, figures)}
    stages.engine.emit(Progress("Report", 2, 2))
    return result, files
