"""The same pipelines, vertices and all, on other samples of the documents."""

import asyncio
from dataclasses import dataclass

import numpy as np

from snc_search.codec import derived_seed
from snc_search.study.definition.pipeline import Pipeline
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages

RESAMPLES = 20
SHARE = 0.8
NULL_MODELS = 2
SAME_COMMUNITY = 0.5


@dataclass(frozen=True, eq=False)
class Stability:
    """How a map holds up.

    Attributes:
        edges: The share of resamples whose network has each edge.
        communities: The share with a community that overlaps each one by half or more (Jaccard).
    """

    edges: np.ndarray
    communities: np.ndarray


def resamples(stages: Stages) -> list[Stages]:
    """Every pipeline meets these same samples, so that their differences are paired."""
    documents = len(stages.corpus.texts)
    generator = np.random.default_rng(derived_seed(stages.conditions.seed, "resamples"))
    draws = (generator.choice(documents, round(SHARE * documents), replace=False) for _ in range(RESAMPLES))
    return [stages.subset(rows, null_models=NULL_MODELS) for rows in draws]


async def rebuilt(samples: list[Stages], pipeline: Pipeline) -> list[Outcome]:
    return await asyncio.gather(*(sample.evaluate(pipeline) for sample in samples))


def stability(outcome: Outcome, others: list[Outcome]) -> Stability:
    edges, communities = _links(outcome), _communities(outcome)
    found = [(set(_links(other)), _communities(other)) for other in others if other.state == "complete"]

    def recurs(own: set[str], theirs: list[set[str]]) -> bool:
        return any(len(own & other) >= SAME_COMMUNITY * len(own | other) for other in theirs)

    return Stability(
        np.array([sum(edge in links for links, _ in found) for edge in edges]) / len(others),
        np.array([sum(recurs(own, theirs) for _, theirs in found) for own in communities]) / len(others),
    )


def _links(outcome: Outcome) -> list[frozenset[str]]:
    assert outcome.matrix and outcome.weighting
    keys = outcome.matrix.keys
    return [frozenset([keys[a], keys[b]]) for a, b in outcome.weighting.network.edges.tolist()]


def _communities(outcome: Outcome) -> list[set[str]]:
    assert outcome.matrix and outcome.partition
    keys, membership = np.array(outcome.matrix.keys, object), outcome.partition.membership
    return [set(keys[membership == each]) for each in range(membership.max() + 1)]
