"""What the workers run: each stage, with the measurements taken on its result."""

from dataclasses import dataclass

import numpy as np

from snc_search.communities.partition import Partition, partition
from snc_search.errors import UnsupportedError
from snc_search.extraction.keyness import Keyness, best_phrases, keyness
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.ranking import Ranking
from snc_search.study.pipeline import FEWEST_VERTICES, Step
from snc_search.text.text import Text
from snc_search.weighting.network import Network, backbone
from snc_search.weighting.pretest import veracity


@dataclass(frozen=True, eq=False)
class Extraction:
    """An extractor's keyness, and each document's best phrases joined by semicolons."""

    keyness: Keyness
    phrases: list[str]
    candidates: int
    without_candidates: int
    unmatched_rules: list[str]


@dataclass(frozen=True, eq=False)
class Weighting:
    """A term-term matrix, its pretest and its backbone."""

    weights: np.ndarray
    mcc: float
    network: Network
    connected: bool


def assess(text: Text, ranking: Ranking, gold: list[list[str]], unmatched: list[str]) -> Extraction:
    phrases = ["; ".join(best) for best in best_phrases(text, ranking)]
    return Extraction(keyness(text, ranking, gold), phrases, len(ranking), phrases.count(""), unmatched)


def select(selection: Step, text: Text, ranking: Ranking, vertices: int) -> Matrix:
    matrix: Matrix = selection(text, ranking, vertices)
    if len(matrix.keys) < FEWEST_VERTICES:
        raise UnsupportedError(f"too little text: fewer than {FEWEST_VERTICES} phrases recur together; add documents")
    return matrix


def weigh(measure: Step, matrix: Matrix, edges: int) -> Weighting:
    weights = measure(matrix)
    network = backbone(weights, edges)
    return Weighting(weights, veracity(weights, matrix), network, network.connected)


def detect(detector: Step, network: Network, seed: int) -> Partition:
    return partition(network, detector(network, seed))
