"""What the workers run: each stage, with the measurements taken on its result."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from snc_search.communities.counts import with_count
from snc_search.communities.partition import Partition, partition
from snc_search.errors import UnsupportedError
from snc_search.extraction.hf1 import DocumentScores, best_phrases, hf1_scores
from snc_search.extraction.matrix import FEWEST_VERTICES, Matrix
from snc_search.extraction.phrases.phrase import holders_of
from snc_search.extraction.ranking import Ranking
from snc_search.study.definition.pipeline import Step
from snc_search.text.text import Text
from snc_search.weighting.network import Network, backbone
from snc_search.weighting.pretest import veracity
from snc_search.weighting.support import Support, support


@dataclass(frozen=True, eq=False)
class Extraction:
    """An extractor's scores, and each document's best phrases joined by semicolons."""

    scores: DocumentScores
    phrases: list[str]
    candidates: np.ndarray  # how many each document has
    unmatched_rules: list[str]

    def within(self, rows: np.ndarray) -> Extraction:
        phrases = [self.phrases[row] for row in rows.tolist()]
        return Extraction(self.scores.within(rows), phrases, self.candidates[rows], self.unmatched_rules)


@dataclass(frozen=True, eq=False)
class Weighting:
    """A term-term matrix, its pretest, its backbone and the evidence for that."""

    weights: np.ndarray
    mcc: float
    network: Network
    connected: bool
    support: Support


def assess(text: Text, ranking: Ranking, gold: list[list[str]], unmatched: list[str]) -> Extraction:
    phrases = ["; ".join(best) for best in best_phrases(text, ranking)]
    return Extraction(
        hf1_scores(text, ranking, gold), phrases, np.bincount(ranking.document, minlength=len(phrases)), unmatched
    )


def select(
    selection: Step, text: Text, ranking: Ranking, rows: np.ndarray | None, vertices: int, *needed: Any
) -> Matrix:
    if rows is not None:
        text = text.subset(rows)
        ranking = ranking.within(text)
    matrix: Matrix = selection(text, ranking, vertices, *needed)
    if len(matrix.keys) < FEWEST_VERTICES:
        raise UnsupportedError(f"too little text: fewer than {FEWEST_VERTICES} phrases recur together; add documents")
    return replace(matrix, holders=holders_of(text, matrix))


def weigh(measure: Step, matrix: Matrix, edges: int, *needed: Any) -> Weighting:
    weights = measure(matrix, *needed)
    network = backbone(weights, edges)
    return Weighting(weights, veracity(weights, matrix), network, network.connected, support(matrix, network.edges))


def detect(detector: Step, network: Network, seed: int, count: int | None = None) -> Partition:
    membership = detector(network, seed)
    return partition(network, with_count(network, membership, count, seed) if count else membership)
