"""A map as it is drawn, with all that is found about its themes."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from snc_search.analysis.themes.findings import Findings, findings_of
from snc_search.analysis.tidying import Tidied
from snc_search.corpus.corpus import Corpus
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.phrases.phrase import phrases_of
from snc_search.report.map.drawing import Drawing, drawing_of, unplaced
from snc_search.report.map.redrawing import on_one_layout
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages
from snc_search.text.text import Text


@dataclass(frozen=True)
class PeriodMap:
    """`homes` has, for each of its themes, the theme of the whole map (from 0) that holds most of its documents."""

    drawing: Drawing
    homes: list[int]


@dataclass(frozen=True, eq=False)
class Review:
    """`variants` are each vertex's wordings. `period_maps` go by the number of each period that has a map."""

    corpus: Corpus
    outcome: Outcome
    drawing: Drawing
    variants: list[list[str]]
    findings: Findings
    period_maps: dict[int, PeriodMap]


async def drawn(stages: Stages, corpus: Corpus, outcome: Outcome) -> Drawing:
    years = [document.year for document in corpus.documents]
    key = key_of("drawing", outcome.matrix, outcome.weighting, outcome.partition, outcome.relations, years)
    return await stages.engine.node(key, Drawing, partial(stages.engine.workers.run, 0, drawing_of, outcome, years))


async def review_of(tidied: Tidied, corpus: Corpus, drawing: Drawing, periods: str) -> Review:
    stages, outcome = tidied.stages, tidied.outcome

    async def variants() -> list[list[str]]:
        return await stages.engine.workers.run(0, _variants, await stages.corpus.merged_text(), outcome.matrix)

    findings = await findings_of(tidied, corpus, periods)
    key = key_of("findings", "variants", stages.corpus.thesaurus_key, outcome.matrix)
    wordings = await stages.engine.node(key, list[list[str]], variants)
    return Review(corpus, outcome, drawing, wordings, findings, await _period_maps(stages, corpus, findings, drawing))


def _variants(text: Text, matrix: Matrix) -> list[list[str]]:
    return [each.variants for each in phrases_of(text, matrix)]


async def _period_maps(stages: Stages, corpus: Corpus, findings: Findings, whole: Drawing) -> dict[int, PeriodMap]:
    periods = findings.evolution.periods if findings.evolution else []
    drawings, homes = {}, []
    for number, period in enumerate(periods):
        if period.outcome:
            drawings[number] = unplaced(period.outcome, [corpus.documents[row].year for row in period.rows])
            homes.append([_commonest(findings.assignment.theme[rows]) for rows in period.themes])
    if not drawings:
        return {}
    inputs = list(drawings.values()), homes, [each.colour for each in whole.communities]
    compute = partial(stages.engine.workers.run, 0, on_one_layout, *inputs)
    placed = await stages.engine.node(key_of("drawing", inputs), list[Drawing], compute)
    return dict(zip(drawings, map(PeriodMap, placed, homes, strict=True), strict=True))


def _commonest(themes: np.ndarray) -> int:
    return int(np.bincount(themes[themes >= 0], minlength=1).argmax())
