"""The maps that a report offers: its own, each period's, the runners-up, and the one that habit would give."""

import asyncio
from dataclasses import replace

import numpy as np

from snc_search.analysis.resampling import firmness
from snc_search.analysis.themes.assignment import Assignment, assignment_of
from snc_search.analysis.tidying import Tidied
from snc_search.report.html.sources import SourcesByKind, quoted_sources, sources_of
from snc_search.report.html.views import View
from snc_search.report.map.drawing import Drawing
from snc_search.report.map.map_figure import by_group, by_year
from snc_search.report.results.result import Result
from snc_search.report.results.review import Review, drawn
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages

MAIN = "Main map"
QUOTED_ON_MAIN, QUOTED_ON_OTHERS = 5000, 600  # documents, which bounds the page's size


async def report_views(tidied: Tidied, result: Result) -> list[View]:
    stages = tidied.base_stages

    async def other(name: str, about: str, outcome: Outcome) -> View:
        drawing, assignment = await drawn(stages, result.corpus, outcome), await assignment_of(stages, outcome)
        return await _with_sources(stages, result, View(name, drawing, about), outcome, assignment, QUOTED_ON_OTHERS)

    main, others = await asyncio.gather(
        main_view(tidied.stages, result), asyncio.gather(*(other(*each) for each in _other_pipelines(result)))
    )
    assert result.review
    return [main, *_period_views(result.review), *others]


async def main_view(stages: Stages, result: Result) -> View:
    """The review's own drawing, which has the user's places, colours and names."""
    review = result.review
    assert review
    about = "" if result.has_themes else "No themes beyond chance."
    view = View(MAIN, review.drawing, about, facts=_facts(result))
    view = await _with_sources(stages, result, view, review.outcome, review.findings.assignment, QUOTED_ON_MAIN)
    if groups := review.findings.groups:
        return replace(view, overlays=view.overlays | {"group": by_group(groups.names, groups.leaning)})
    return view


def directions(result: Result) -> dict[int, str]:
    """Whether each theme, by its number, is rising, falling or steady. Empty without dates."""
    trends = result.trends[result.trends.kind == "community"]
    return dict(zip(trends.community, trends.direction, strict=True))


async def _with_sources(
    stages: Stages, result: Result, view: View, outcome: Outcome, assignment: Assignment, allowance: int
) -> View:
    assert result.review
    themes = [assignment.documents(each) for each in range(len(view.drawing.communities))]
    has_title = np.array([bool(each.title) for each in result.corpus.documents])
    inputs = view.drawing, outcome.matrix, themes, has_title, allowance

    async def compute() -> tuple[SourcesByKind, list[list[str]]]:
        return await stages.engine.workers.run(0, quoted_sources, await stages.corpus.merged_text(), *inputs)

    key = key_of("sources", stages.corpus.thesaurus_key, inputs)
    sources, variants = await stages.engine.node(key, tuple[SourcesByKind, list[list[str]]], compute)
    overlays = {"year": by_year(view.drawing)} if _has_years(result.review, view.drawing) else {}
    return replace(view, sources=sources, variants=variants, overlays=overlays)


def _has_years(review: Review, drawing: Drawing) -> bool:
    calendar = review.findings.calendar
    return bool(calendar and calendar.unit == "year" and any(each.year for each in drawing.vertices))


def _facts(result: Result) -> dict[str, list[list[str]]]:
    changes = {number: [each] for number, each in directions(result).items() if each != "steady"}

    def stability(value: float) -> str:
        return firmness(value) if result.has_themes else f"stability {value:.2f}"

    return {
        "theme": [
            [f"{theme.share:.0%}", *changes.get(theme.community, []), stability(theme.stability)]
            for theme in result.themes.itertuples()
        ],
        "link": [
            [f"{edge.expected:,.1f} expected by chance", f"survives {edge.survival:.0%} of resamples"]
            for edge in result.edges.itertuples()
        ],
    }


def _period_views(review: Review) -> list[View]:
    wordings = {vertex.key: each for vertex, each in zip(review.drawing.vertices, review.variants, strict=True)}
    views = []
    for number, own in review.period_maps.items():
        assert review.findings.evolution
        period = review.findings.evolution.periods[number]
        assert period.outcome and period.outcome.matrix
        thin = " A thin period: another sample would give other themes." if period.is_thin else ""
        views.append(
            View(
                f"Period {period.name}",
                own.drawing,
                f"The map of {period.name} alone, from {len(period.rows):,} documents.{thin}",
                [wordings.get(vertex.key, []) for vertex in own.drawing.vertices],
                sources=sources_of(own.drawing, period.outcome.matrix, period.themes, period.rows),
            )
        )
    return views


def _other_pipelines(result: Result) -> list[tuple[str, str, Outcome]]:
    """The name of each, what it is, and its outcome."""
    assert result.evidence
    others = []
    for trial in (each.trial for each in result.evidence.contenders if each.trial.rank != result.featured.rank):
        pipeline = result.plan.space.describe(trial.outcome.pipeline)
        about = (
            f"The map of the pipeline ranked {trial.rank}, {pipeline}, which scored {trial.metrics['objective']:.3f}."
        )
        others.append((f"#{trial.rank} {pipeline}", about, trial.outcome))
    if (habit := result.evidence.ablation[0]).state == "complete":
        others.append(("Habit: TF-CF-Louvain", "The map that the habitual pipeline, TF-CF-Louvain, gives.", habit))
    return others
