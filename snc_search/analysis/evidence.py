"""How sure the ranking is, and how much of the winner's map is more than chance."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from functools import partial

import numpy as np

from snc_search.analysis.ablation import ablation
from snc_search.analysis.resampling import Stability, rebuilt_objectives, stability
from snc_search.codec import derived_seed, digest
from snc_search.corpus.corpus import Corpus
from snc_search.study.keys import key_of
from snc_search.study.outcome import Z_95, Outcome, interval
from snc_search.study.stages import Stages
from snc_search.study.standings import Trial

CONTENDERS = 5
TASKS, RESAMPLES_PER_TASK = 4, 8


@dataclass(frozen=True, eq=False)
class Contender:
    """One of the best distinct networks, with its objective's 95% interval over resampled documents.

    Attributes:
        tied: It meets the same constraints as the winner, and its distance from the winner is within the noise of
            that distance, or that of a network ranked below it is.
    """

    trial: Trial
    low: float
    high: float
    tied: bool


@dataclass(frozen=True, eq=False)
class Evidence:
    """The best distinct networks, and the stability and ablation of the featured trial."""

    contenders: list[Contender]
    stability: Stability
    ablation: list[Outcome]

    def is_tied(self, trial: Trial) -> bool:
        """A trial that was not resampled is tied with the winner if it beats one that is."""
        return any(each.tied and trial.rank <= each.trial.rank for each in self.contenders)


async def gather_evidence(stages: Stages, corpus: Corpus, standings: list[Trial], featured: Trial) -> Evidence:
    leaders = best_distinct(standings)
    groups = defaultdict(list)
    for trial in leaders:
        groups[trial.outcome.pipeline[:2]].append(trial)
    held, steps, found = await asyncio.gather(
        stability_of(stages, featured.outcome),
        ablation(stages, featured.outcome.pipeline),
        asyncio.gather(*(_resample(stages, corpus, group) for group in groups.values())),
    )
    samples = {
        trial: column
        for group, table in zip(groups.values(), found, strict=True)
        for trial, column in zip(group, table.T, strict=True)
    }
    return Evidence(contenders_of(samples, leaders), held, steps)


def contenders_of(samples: dict[Trial, np.ndarray], leaders: list[Trial]) -> list[Contender]:
    """`samples` has each leader's objective on the same resamples."""
    winner = leaders[0]

    def is_tied(trial: Trial) -> bool:
        noise = (samples[winner] - samples[trial]).std(ddof=1)
        gap = winner.metrics["objective"] - trial.metrics["objective"]
        return bool(trial.broken == winner.broken and gap <= Z_95 * noise)

    last_tied = max(trial.rank for trial in leaders if is_tied(trial))
    contenders = []
    for trial in leaders:
        # Resamples repeat documents, which inflates Q, so they give the spread and not the centre.
        low, high = interval("objective", trial.metrics["objective"], float(samples[trial].std(ddof=1))).values()
        contenders.append(Contender(trial, low, high, trial.rank <= last_tied))
    return contenders


def best_distinct(standings: list[Trial]) -> list[Trial]:
    """The best trial of each of the leading networks. Other weights or communities make no new network."""
    networks: dict[str, Trial] = {}
    for trial in standings:
        matrix, weighting = trial.outcome.matrix, trial.outcome.weighting
        if matrix and weighting and trial.outcome.state == "complete" and len(networks) < CONTENDERS:
            networks.setdefault(digest(matrix.keys, weighting.network.edges), trial)
    return list(networks.values())


async def stability_of(stages: Stages, outcome: Outcome) -> Stability:
    assert outcome.weighting
    inputs = outcome.matrix, outcome.weighting.network, outcome.partition, stages.conditions
    key = key_of("evidence", "stability", [step.identity for step in outcome.pipeline], inputs)
    return await stages.engine.node(
        key, Stability, partial(stages.engine.workers.run, 0, stability, outcome.pipeline, *inputs)
    )


async def _resample(stages: Stages, corpus: Corpus, trials: list[Trial]) -> np.ndarray:
    pipelines, extraction = [trial.outcome.pipeline for trial in trials], trials[0].outcome.extraction
    assert extraction
    hf1 = np.full(len(corpus.documents), np.nan)
    hf1[extraction.keyness.documents] = extraction.keyness.hf1

    async def compute() -> np.ndarray:
        inputs = *await stages.phrases(pipelines[0].extractor), hf1, pipelines, stages.conditions
        # Every pipeline meets the same samples, so that their differences are paired.
        seeds = [
            [derived_seed(stages.conditions.seed, task, i) for i in range(RESAMPLES_PER_TASK)] for task in range(TASKS)
        ]
        return np.concatenate(
            await asyncio.gather(*(stages.engine.workers.run(0, rebuilt_objectives, *inputs, some) for some in seeds))
        )

    steps = [[step.identity for step in pipeline] for pipeline in pipelines]
    key = key_of("evidence", "resampled", await stages.matrix_key(*pipelines[0][:2]), steps, hf1, stages.conditions)
    return await stages.engine.node(key, np.ndarray, compute)
