"""How sure the ranking is, and how much of the winner's map is more than chance."""

import asyncio
from dataclasses import dataclass

import numpy as np

from snc_search.analysis.ablation import ablation
from snc_search.analysis.resampling import Stability, rebuilt, resamples, stability_of
from snc_search.codec import digest
from snc_search.study.definition.edits import Edits
from snc_search.study.definition.objective import score
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages
from snc_search.study.standings import Trial

CONTENDERS = 5
T_95 = 2.26  # Student's t, for ten resamples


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


async def gather_evidence(stages: Stages, standings: list[Trial], featured: Outcome, edits: Edits) -> Evidence:
    leaders, samples = best_distinct(standings), resamples(stages)
    steps, stability, others = await asyncio.gather(
        ablation(stages, featured.pipeline),
        stability_of(stages, featured, edits),
        asyncio.gather(*(rebuilt(samples, trial.outcome.pipeline) for trial in leaders)),
    )

    def objective(trial: Trial, outcome: Outcome) -> float:
        """A large map's resamples have no RI of their own."""
        found = {"ri": trial.metrics["ri"]} | outcome.metrics(stages.conditions)
        return score(found.get("hf1"), found["ri"], found.get("q", 0))

    objectives = {
        trial: np.array([objective(trial, each) for each in outcomes])
        for trial, outcomes in zip(leaders, others, strict=True)
    }
    return Evidence(contenders_of(objectives, leaders), stability, steps)


def contenders_of(samples: dict[Trial, np.ndarray], leaders: list[Trial]) -> list[Contender]:
    """`samples` has each leader's objective on the same resamples."""
    winner = leaders[0]

    def is_tied(trial: Trial) -> bool:
        noise = (samples[winner] - samples[trial]).std(ddof=1)
        gap = winner.metrics["objective"] - trial.metrics["objective"]
        return bool(trial.broken == winner.broken and gap <= T_95 * noise)

    last_tied = max(trial.rank for trial in leaders if is_tied(trial))
    contenders = []
    for trial in leaders:
        # Smaller samples score otherwise, so they give the spread and not the centre.
        value, reach = trial.metrics["objective"], T_95 * float(samples[trial].std(ddof=1))
        contenders.append(Contender(trial, max(0, value - reach), min(1, value + reach), trial.rank <= last_tied))
    return contenders


def best_distinct(standings: list[Trial]) -> list[Trial]:
    """The best trial of each of the leading networks. Other weights or communities make no new network."""
    networks: dict[str, Trial] = {}
    for trial in standings:
        matrix, weighting = trial.outcome.matrix, trial.outcome.weighting
        if matrix and weighting and trial.outcome.state == "complete" and len(networks) < CONTENDERS:
            networks.setdefault(digest(matrix.keys, weighting.network.edges), trial)
    return list(networks.values())
