"""All that is found out about one map's themes, each part a cached node."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from snc_search.analysis.terms import Term, terms_of
from snc_search.analysis.themes.assignment import Assignment, assignment_of, placing
from snc_search.analysis.themes.calendar import Calendar, calendar_of, periods_of
from snc_search.analysis.themes.groups import GroupComparison, compare_groups, groups_of
from snc_search.analysis.themes.periods import Evolution, evolution_of
from snc_search.analysis.themes.phrase_pool import PhrasePool
from snc_search.analysis.themes.strategy import Strategy, strategy
from snc_search.analysis.themes.trends import Trend, trends
from snc_search.corpus.corpus import Corpus
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.ranking import Ranking
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages
from snc_search.text.text import Text


@dataclass(frozen=True, eq=False)
class Findings:
    """Whatever the corpus has no dates or groups for, or was not asked for, is empty or None."""

    assignment: Assignment
    terms: list[Term]
    strategy: Strategy
    calendar: Calendar | None
    trends: list[Trend]
    groups: GroupComparison | None
    evolution: Evolution | None


async def findings_of(stages: Stages, corpus: Corpus, outcome: Outcome, periods: str) -> Findings:
    assert outcome.matrix and outcome.partition
    matrix, membership, extractor = outcome.matrix, outcome.partition.membership, outcome.pipeline.extractor
    assignment, run, seed = (
        await assignment_of(stages, outcome),
        partial(stages.engine.workers.run, 0),
        stages.conditions.seed,
    )
    calendar, groups = calendar_of(corpus.documents), groups_of(corpus.documents)

    async def on_pool(test: Callable[..., Any], kind: Any, *more: Any) -> Any:
        inputs = len(matrix.keys), assignment, int(membership.max()) + 1, *more

        async def compute() -> Any:
            thesaurus = await stages.corpus.thesaurus()
            pool = await stages.corpus.merged_text(), await stages.ranking(extractor), matrix
            return await run(_with_pool, *pool, thesaurus.labels if thesaurus else {}, test, inputs)

        key = key_of("findings", test.__name__, await stages.ranking_key(extractor), matrix.digest, inputs)
        return await stages.engine.node(key, kind, compute)

    async def over_time() -> list[Trend]:
        if not calendar:
            return []
        return await on_pool(
            trends, list[Trend], calendar, (await placing(stages, outcome.pipeline).vectors()).value.weights
        )

    async def by_group() -> GroupComparison | None:
        return await on_pool(compare_groups, GroupComparison, groups, seed) if groups else None

    async def by_period() -> Evolution | None:
        return await evolution_of(stages, outcome.pipeline, periods_of(calendar, periods)) if periods else None

    key = key_of("findings", "strategy", matrix.digest, membership, seed)
    placed = stages.engine.node(key, Strategy, partial(run, strategy, matrix, membership, seed))
    terms, strategic, trending, compared, evolution = await asyncio.gather(
        terms_of(stages, outcome), placed, over_time(), by_group(), by_period()
    )
    return Findings(assignment, terms, strategic, calendar, trending, compared, evolution)


def _with_pool(
    text: Text,
    ranking: Ranking,
    matrix: Matrix,
    labels: dict[str, str],
    test: Callable[..., Any],
    inputs: tuple[Any, ...],
) -> Any:
    return test(PhrasePool.of(text, ranking, matrix, labels), *inputs)
