"""Every document's theme, and how well it fits there."""

from dataclasses import dataclass, replace

import numpy as np

from snc_search.clustering.centroids import centroids, nearest_groups
from snc_search.extraction.matrix import Matrix
from snc_search.study.definition.pipeline import Conditions, Pipeline
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages
from snc_search.text.document_vectors import DocumentVectors
from snc_search.text.word_vectors import WORDS

NO_THEME = -1
LOYALTY, SMALL_CORPUS = 0.1, 300
OUTLIER_FIT = 0.4  # of the median fit


@dataclass(frozen=True, eq=False)
class Assignment:
    """For each document: its community from 0, or NO_THEME; and the cosine of its embedding with that theme's mean."""

    theme: np.ndarray
    fit: np.ndarray

    @property
    def without_theme(self) -> int:
        return int((self.theme == NO_THEME).sum())

    def documents(self, theme: int) -> np.ndarray:
        """Best fit first."""
        rows = np.flatnonzero(self.theme == theme)
        return rows[np.argsort(-self.fit[rows], kind="stable")]


def assign(matrix: Matrix, membership: np.ndarray, vectors: DocumentVectors, embeddings: np.ndarray) -> Assignment:
    """A theme starts from the documents that mention its phrases. An outlier mentions none, and is like no theme."""
    themes = np.eye(membership.max() + 1, dtype=np.float32)
    mentioned = matrix.mentions() @ themes[membership]
    shares = mentioned / np.maximum(1, mentioned.sum(1, keepdims=True))
    # A few documents fall into groups that are too coarse, so there the phrases count for more.
    loyalty = LOYALTY * max(1, SMALL_CORPUS / matrix.documents) ** 2
    theme = _with_none_empty(nearest_groups(vectors.points, vectors.weights, shares, loyalty), shares)
    means = centroids(embeddings, vectors.weights, themes[theme]).astype(np.float32)
    fit = (embeddings @ means.T)[np.arange(len(theme)), theme].astype(float)
    is_outlier = ~mentioned.any(1) & (fit < OUTLIER_FIT * np.median(fit))
    return Assignment(np.where(is_outlier, NO_THEME, theme), fit.clip(0, 1).round(4))


def _with_none_empty(theme: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """A theme that is nobody's nearest gets the documents in which its phrases count for most."""
    theme, is_settled = theme.copy(), np.zeros(len(theme), bool)
    for _ in range(shares.shape[1]):  # since a claim may empty another theme
        for empty in np.setdiff1d(np.arange(shares.shape[1]), theme):
            lead = np.where(is_settled | (shares[:, empty] == 0), -np.inf, shares[:, empty] - shares.max(1))
            claimed = (lead == lead.max()) & np.isfinite(lead)
            theme[claimed], is_settled[claimed] = empty, True
    return theme


async def assignment_of(stages: Stages, outcome: Outcome) -> Assignment:
    assert outcome.matrix and outcome.partition
    stages, inputs = placing(stages, outcome.pipeline), (outcome.matrix, outcome.partition.membership)

    async def compute() -> Assignment:
        return await stages.engine.workers.run(0, assign, *inputs, await stages.vectors(), await stages.embeddings())

    key = key_of("themes", outcome.matrix.digest, outcome.partition, await stages.vectors_key())
    return await stages.engine.node(key, Assignment, compute)


def placing(stages: Stages, pipeline: Pipeline) -> Stages:
    """The stages whose vectors place the documents."""
    return replace(stages, conditions=replace(stages.conditions, model=placing_model(stages.conditions, pipeline)))


def placing_model(conditions: Conditions, pipeline: Pipeline) -> str:
    """A pipeline that needs no model does not get one for this."""
    has_model = any("vectors" in step.method.needs or step.method.prepare for step in pipeline)
    return conditions.model or (conditions.language.document_model if has_model else WORDS)
