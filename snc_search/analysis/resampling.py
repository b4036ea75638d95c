"""The same pipelines, vertices and all, on other samples of the documents."""

import asyncio
from dataclasses import dataclass, replace

import numpy as np

from snc_search.analysis.themes.assignment import Assignment, assignment_of
from snc_search.analysis.tidying import edited_outcome
from snc_search.codec import derived_seed
from snc_search.study.definition.edits import Edits
from snc_search.study.definition.pipeline import Pipeline
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages

FOLDS, ROUNDS = 5, 2
RESAMPLES = FOLDS * ROUNDS
NULL_MODELS = 3
LARGE_MAP = 200  # vertices; beyond it, one null model takes longer than the rest of a pipeline
MOST_DOCUMENTS = 16_000  # in a resample
SAME_COMMUNITY = 0.5
FIRMNESS = {"solid": 0.75, "fair": 0.6, "unsteady": 0}  # Hennig's (2007) bounds for the mean Jaccard overlap


@dataclass(frozen=True, eq=False)
class Stability:
    """How a map holds up.

    Attributes:
        edges: The share of resamples whose network has each edge.
        communities: The share with a community whose phrases overlap each one's by half or more (Jaccard).
        themes: The mean overlap of each theme's documents with those of its nearest theme in a resample (Jaccard).
    """

    edges: np.ndarray
    communities: np.ndarray
    themes: np.ndarray


def firmness(stability: float) -> str:
    return next(word for word, least in FIRMNESS.items() if stability >= least)


def is_large_map(stages: Stages) -> bool:
    return stages.conditions.vertices > LARGE_MAP


def resamples(stages: Stages) -> list[Stages]:
    """Each leaves out a fifth of the documents, and the first five leave out each once.

    Every pipeline meets these same samples, so that their differences are paired.
    """
    generator = np.random.default_rng(derived_seed(stages.conditions.seed, "resamples"))
    rounds = [generator.permutation(len(stages.corpus.texts)) % FOLDS for _ in range(ROUNDS)]
    rows = (np.flatnonzero(folds != fold) for folds in rounds for fold in range(FOLDS))
    quick = replace(stages, percolates=not is_large_map(stages))
    return [quick.subset(at_most(MOST_DOCUMENTS, each, generator), null_models=NULL_MODELS) for each in rows]


def at_most(count: int, rows: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    return rows if len(rows) <= count else np.sort(generator.choice(rows, count, replace=False))


async def rebuilt(samples: list[Stages], pipeline: Pipeline) -> list[Outcome]:
    return await asyncio.gather(*(sample.evaluate(pipeline) for sample in samples))


async def stability_of(stages: Stages, outcome: Outcome, edits: Edits) -> Stability:
    """Each resample's map gets the outcome's edits. One that gives no map counts against everything."""

    async def edited(sample: Stages) -> tuple[Stages, Outcome]:
        sample = replace(sample, percolates=False)
        return sample, await edited_outcome(sample, await sample.evaluate(outcome.pipeline), edits)

    pairs, given = await asyncio.gather(*map(edited, resamples(stages))), {name for _, name in edits.rules}
    complete = [(sample, other) for sample, other in pairs if other.state == "complete"]
    own, *theirs = await asyncio.gather(*(assignment_of(*each) for each in [(stages, outcome), *complete]))
    links, communities = _links(outcome, given), _communities(outcome, given)
    edges, survival, overlap = np.zeros(len(links)), np.zeros(len(communities)), np.zeros(len(communities))
    for (sample, other), assignment in zip(complete, theirs, strict=True):
        edges += np.isin(links, _links(other, given))
        others = _communities(other, given)
        survival += [any(_jaccard(one, each) >= SAME_COMMUNITY for each in others) for one in communities]
        overlap += best_overlaps(own.theme[sample.rows], assignment, len(communities))
    return Stability(edges / RESAMPLES, survival / RESAMPLES, overlap / RESAMPLES)


def best_overlaps(own: np.ndarray, other: Assignment, themes: int) -> np.ndarray:
    """For each theme, its greatest Jaccard overlap with one of the other's, on the same documents."""
    ours = (own[:, None] == np.arange(themes)).astype(float)
    theirs = (other.theme[:, None] == np.arange(other.theme.max() + 1)).astype(float)
    shared = ours.T @ theirs
    return (shared / np.maximum(1, ours.sum(0)[:, None] + theirs.sum(0) - shared)).max(1, initial=0)


def _jaccard(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other)


def _identities(outcome: Outcome, given: set[str]) -> list[str]:
    """Merged phrases have another key in each map, but the name that the user has given them."""
    assert outcome.matrix
    return [
        label if label in given else key for key, label in zip(outcome.matrix.keys, outcome.matrix.labels, strict=True)
    ]


def _links(outcome: Outcome, given: set[str]) -> list[str]:
    assert outcome.weighting
    keys = _identities(outcome, given)
    return ["|".join(sorted([keys[a], keys[b]])) for a, b in outcome.weighting.network.edges.tolist()]


def _communities(outcome: Outcome, given: set[str]) -> list[set[str]]:
    assert outcome.partition
    keys, membership = np.array(_identities(outcome, given), object), outcome.partition.membership
    return [set(keys[membership == each]) for each in range(membership.max() + 1)]
