"""The same pipelines on other samples of the documents."""

from dataclasses import dataclass, replace

import numpy as np

from snc_search.communities.partition import Partition, modularity
from snc_search.errors import UnsupportedError
from snc_search.extraction.candidates import places_within
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.ranking import Ranking
from snc_search.study import tasks
from snc_search.study.objective import score
from snc_search.study.pipeline import Conditions, Pipeline
from snc_search.text.text import Text
from snc_search.weighting.network import Network, backbone
from snc_search.weighting.robustness import robustness

RESAMPLES = 100
SPLITS = 10
SAME_COMMUNITY = 0.5
QUICK_RI = {"null_models": 4, "runs": 500}


@dataclass(frozen=True, eq=False)
class Stability:
    """How a map holds up on its own vertices.

    Attributes:
        edges: The share of resamples whose network has each edge.
        communities: The share with a community that overlaps each one by half or more (Jaccard).
        held_out_q: The modularity that one half's communities have on the other half's network.
    """

    edges: np.ndarray
    communities: np.ndarray
    held_out_q: float


@dataclass(frozen=True, eq=False)
class Resampled(Ranking):
    """A ranking whose documents are numbered by their place in a draw."""

    drawn_from: np.ndarray

    @property
    def origin(self) -> np.ndarray:
        return self.drawn_from


def rebuilt_objectives(
    text: Text,
    ranking: Ranking,
    hf1: np.ndarray,
    pipelines: list[Pipeline],
    conditions: Conditions,
    seeds: list[int],
) -> np.ndarray:
    """The objective of pipelines with one extractor and selection (columns) on bootstrap samples (rows).

    Everything after extraction is redone, the choice of vertices included. `hf1` has a score for each
    document, or NaN.
    """
    found = np.zeros((len(seeds), len(pipelines)))
    for row, seed in enumerate(seeds):
        drawn = _bootstrap(len(hf1), seed)
        entries, documents = _entries_of(ranking.document, drawn)
        sample = Resampled(**vars(ranking[entries]) | {"document": documents, "drawn_from": drawn[documents]})
        try:
            matrix = tasks.select(pipelines[0].selection, text, sample, conditions.vertices)
        except UnsupportedError:
            continue
        scores = hf1[drawn][~np.isnan(hf1[drawn])]
        keyness = None if np.isnan(hf1).all() else scores.sum() / max(1, len(scores))
        for column, pipeline in enumerate(pipelines):
            network, partition = _communities(pipeline, matrix, conditions, seed)
            found[row, column] = score(keyness, robustness(network, seed, **QUICK_RI).ri, partition.q)
    return found


def stability(
    pipeline: Pipeline, matrix: Matrix, network: Network, partition: Partition, conditions: Conditions
) -> Stability:
    own = np.eye(partition.membership.max() + 1)[partition.membership]
    edges, communities = np.zeros(len(network.edges)), np.zeros(own.shape[1])
    for seed in np.random.default_rng(conditions.seed).integers(2**32, size=RESAMPLES).tolist():
        other, parts = _communities(pipeline, _rows(matrix, _bootstrap(matrix.documents, seed)), conditions, seed)
        edges += other.adjacency().toarray()[*network.edges.T]
        theirs = np.eye(parts.membership.max() + 1)[parts.membership]
        shared = own.T @ theirs
        communities += (shared / (own.sum(0)[:, None] + theirs.sum(0) - shared)).max(1) >= SAME_COMMUNITY
    return Stability(edges / RESAMPLES, communities / RESAMPLES, held_out_modularity(pipeline, matrix, conditions))


def held_out_modularity(pipeline: Pipeline, matrix: Matrix, conditions: Conditions) -> float:
    """Split the documents in half, and score each half's communities on the other half's network."""
    generator, scores = np.random.default_rng(conditions.seed), []
    for seed in range(SPLITS):
        halves = np.array_split(generator.permutation(matrix.documents), 2)
        (one, its_parts), (other, other_parts) = (
            _communities(pipeline, _rows(matrix, half), conditions, seed) for half in halves
        )
        scores += [modularity(other, its_parts.membership), modularity(one, other_parts.membership)]
    return float(np.mean(scores))


def _communities(pipeline: Pipeline, matrix: Matrix, conditions: Conditions, seed: int) -> tuple[Network, Partition]:
    network = backbone(pipeline.measure(matrix), conditions.edges)
    return network, tasks.detect(pipeline.detector, network, seed)


def _bootstrap(documents: int, seed: int) -> np.ndarray:
    return np.random.default_rng(seed).integers(documents, size=documents)


def _entries_of(documents: np.ndarray, drawn: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The entries of the drawn documents, and each one's number in the draw. Entries come by document."""
    first, end = documents.searchsorted(drawn), documents.searchsorted(drawn, "right")
    sizes = end - first
    return np.repeat(first, sizes) + places_within(sizes), np.repeat(np.arange(len(drawn)), sizes)


def _rows(matrix: Matrix, drawn: np.ndarray) -> Matrix:
    sample = matrix.sparse().tocsr()[drawn].tocoo()
    return replace(matrix, documents=len(drawn), rows=sample.row, columns=sample.col, scores=sample.data)
