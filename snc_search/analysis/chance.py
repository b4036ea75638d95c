"""Whether a map is more than chance: on shuffled documents, and on documents that it has not seen."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from snc_search.analysis.resampling import FOLDS, MOST_DOCUMENTS, NULL_MODELS, at_most, is_large_map, rebuilt, resamples
from snc_search.codec import derived_seed
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.phrases.phrase import holders_of
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages
from snc_search.text.text import Text

SHUFFLES = 5
SWAP_ROUNDS = 20
LEAST_LIFT, LEAST_Z = 1.15, 3


@dataclass(frozen=True)
class Chance:
    """How a map compares with chance.

    Attributes:
        q, ri: Means over maps of the same phrases, shuffled among the documents.
        lift: In documents that a resample left out, how much oftener two phrases of one of its themes meet than its
            phrases do in general.
        z: That excess, in standard deviations of a Poisson count.
    """

    q: float
    ri: float
    lift: float
    z: float

    @property
    def has_themes(self) -> bool:
        return self.lift >= LEAST_LIFT and self.z >= LEAST_Z


async def chance_of(stages: Stages, outcome: Outcome, themes: int | None) -> Chance:
    """If the user has asked for a number of `themes`, the shuffled maps get as many, since Q depends on that."""
    on_shuffled = _on_shuffled(replace(stages, themes=themes), outcome)
    shuffles, (met, expected) = await asyncio.gather(on_shuffled, _on_unseen(stages, outcome))
    q, ri = np.mean([[each.get("q", 0), each.get("ri", 0)] for each in shuffles], axis=0).tolist()
    return Chance(q, ri, met / expected if expected else 1, (met - expected) / max(1, expected) ** 0.5)


def shuffled(matrix: Matrix, seed: int) -> Matrix:
    """Deal the entries anew. Each document keeps its number of phrases, and each phrase its number of documents."""
    generator, rows, width = np.random.default_rng(seed), matrix.rows.copy(), len(matrix.keys)
    for _ in range(SWAP_ROUNDS):
        # Entries swap documents in pairs, unless that would put a phrase in one document twice.
        one, other = generator.permutation(len(rows))[: len(rows) // 2 * 2].reshape(2, -1)
        wanted = np.array([rows[other] * width + matrix.columns[one], rows[one] * width + matrix.columns[other]])
        _, cell, uses = np.unique(np.append(wanted, rows * width + matrix.columns), False, True, True)
        is_free = (uses[cell[: wanted.size]] == 1).reshape(wanted.shape).all(0)
        one, other = one[is_free], other[is_free]
        rows[one], rows[other] = rows[other], rows[one]
    return replace(matrix, rows=rows, holders=())


def meetings(text: Text, matrix: Matrix, membership: np.ndarray, unseen: np.ndarray) -> np.ndarray:
    """How often phrases of one community meet in the unseen documents, and how often if communities were nothing."""
    mentions = replace(matrix, documents=len(unseen), holders=holders_of(text.subset(unseen), matrix)).mentions()
    met = (mentions.T @ mentions).toarray()
    by_chance = np.outer(met.diagonal(), met.diagonal())
    keys = np.array([f" {key} " for key in matrix.keys])
    is_nested = np.strings.find(keys[:, None], keys) >= 0  # those meet in any corpus
    pairs = np.triu(~is_nested & ~is_nested.T)
    within = pairs & (membership[:, None] == membership)
    # Long documents make all phrases meet, so chance is scaled to the meetings of all pairs.
    return np.array([met[within].sum(), by_chance[within].sum() * met[pairs].sum() / max(1, by_chance[pairs].sum())])


async def _on_shuffled(stages: Stages, outcome: Outcome) -> list[dict[str, float]]:
    assert outcome.matrix and outcome.weighting
    shuffles, null_models = (1, 1) if is_large_map(stages) else (SHUFFLES, NULL_MODELS)
    alike = replace(stages.conditions, null_models=null_models, edges=len(outcome.weighting.network.edges))
    quick, source = replace(stages, conditions=alike), outcome.matrix

    async def figures(number: int) -> dict[str, float]:
        seed = derived_seed(stages.conditions.seed, "shuffle", number)
        compute = partial(stages.engine.workers.run, 0, shuffled, source, seed)
        matrix = await stages.engine.node(key_of("chance", source.digest, seed), Matrix, compute)
        return (await quick.evaluate(outcome.pipeline, matrix)).metrics(stages.conditions)

    return await asyncio.gather(*map(figures, range(shuffles)))


async def _on_unseen(stages: Stages, outcome: Outcome) -> list[float]:
    """Without the user's edits, which were made with all documents in view."""

    async def counts(sample: Stages, other: Outcome) -> np.ndarray:
        if not (other.matrix and other.partition) or sample.rows is None:
            return np.zeros(2)
        unseen = np.delete(np.arange(len(stages.corpus.texts)), sample.rows)
        inputs = other.matrix, other.partition.membership, at_most(MOST_DOCUMENTS, unseen, np.random.default_rng(0))

        async def compute() -> np.ndarray:
            return await stages.engine.workers.run(0, meetings, await stages.corpus.merged_text(), *inputs)

        return await stages.engine.node(key_of("chance", stages.corpus.thesaurus_key, inputs), np.ndarray, compute)

    samples = [replace(each, percolates=False) for each in resamples(stages)[:FOLDS]]
    return np.sum(
        await asyncio.gather(*map(counts, samples, await rebuilt(samples, outcome.pipeline), strict=True)), 0
    ).tolist()
