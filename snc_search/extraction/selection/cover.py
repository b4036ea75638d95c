"""The selection that covers a corpus's subjects."""

from functools import lru_cache
from typing import Annotated

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_array

from snc_search.extraction.matrix import Matrix
from snc_search.extraction.phrases.concepts import by_concept
from snc_search.extraction.phrases.labels import usual_names
from snc_search.extraction.ranking import Ranking
from snc_search.extraction.selection.candidate_phrases import CandidatePhrases, candidate_phrases
from snc_search.extraction.selection.subject import corpus_subject
from snc_search.extraction.surprise import surprise
from snc_search.methods import method
from snc_search.text.arrays import unit
from snc_search.text.document_vectors import DocumentVectors
from snc_search.text.stemming import stemmer
from snc_search.text.text import Text

CANDIDATES_PER_VERTEX = 40
PRIOR_PAIRS = 20
LEAST_COHESION = 0.05  # so that a corpus's large, general phrases have a place
LEAST_WEIGHT = 1.9
LAST_RESORT = 1e-3
NESTED_DISCOUNT, SAME_SHARE = 0.5, 0.4
APART_DISCOUNT = 0.25
SMALL_CORPUS = 6  # documents for each vertex
ENOUGH_PARTNERS = 4


@method(version=3, needs=("vectors",))
def cover(
    text: Text,
    ranking: Ranking,
    vertices: int,
    vectors: DocumentVectors,
    *,
    k: Annotated[int, Meta(ge=1, description="how many of each document's phrases count")] = 10,
) -> Matrix:
    """Key phrases that each mark one subject, and between them cover all the documents.

    A phrase's gain on a document that mentions it is √cohesion × keyness^0.75 × the cosine of the document with
    the phrase's centroid. The phrase with the most gain is taken, and its documents then count half.
    """
    text = by_concept(text)
    candidates = candidate_phrases(text, ranking, k, CANDIDATES_PER_VERTEX * vertices)
    centroids, cohesion = _centroids_and_cohesion(candidates, vectors)
    stems = np.array([_searchable(key, text.language) for key in candidates.keys], str)
    subject, is_too_general = corpus_subject(candidates, cohesion, stems)

    weight = candidates.mentions.T @ vectors.weights
    is_rare = weight < max(4, vectors.weights.sum() / (1.6 * vertices))
    worth = candidates.keyness**0.75 * np.sqrt(np.maximum(cohesion, 0) + LEAST_COHESION)
    worth *= np.where(is_rare, LAST_RESORT, 1)
    is_one_voice = weight < min(LEAST_WEIGHT, vectors.weights.sum() / 20)  # one story's copies, or one author's series
    worth *= candidates.stands_alone & ~is_too_general & ~is_one_voice
    entries = candidates.mentions.tocoo()
    fit = np.maximum(LAST_RESORT, np.vecdot(vectors.points[entries.row], centroids[entries.col]))
    gains = csr_array((worth[entries.col] * fit, (entries.col, entries.row)), entries.shape[::-1])
    chosen = _greedy_cover(candidates, gains, vectors.weights, vertices, stems)

    keys = [candidates.keys[each] for each in chosen]
    names = usual_names(text, [*keys, *subject])
    # A mention scores a half, and 1 where the phrase is among the document's best.
    scores = ((candidates.mentions + candidates.votes)[:, chosen] / 2).tocoo()
    found = scores.row.astype(int), scores.col.astype(int), scores.data.astype(float)
    return Matrix(keys, names[: len(keys)], len(text.documents), *found, "concepts", tuple(names[len(keys) :]))


def _centroids_and_cohesion(candidates: CandidatePhrases, vectors: DocumentVectors) -> tuple[np.ndarray, np.ndarray]:
    """Cohesion is the mean cosine of two of a phrase's documents, starting from some pairs at 0."""
    sums = candidates.mentions.T @ (vectors.points * vectors.weights[:, None])
    weight, with_itself = candidates.mentions.T @ vectors.weights, candidates.mentions.T @ vectors.weights**2
    # The square of a sum of vectors holds the cosine of every pair of them twice, and of each with itself.
    return unit(sums), (np.vecdot(sums, sums) - with_itself) / (weight**2 - with_itself + 2 * PRIOR_PAIRS)


def _greedy_cover(
    candidates: CandidatePhrases, gains: csr_array, weights: np.ndarray, vertices: int, stems: np.ndarray
) -> list[int]:
    """A phrase that meets none taken before is discounted: only a subject that stands apart splits the network."""
    mentions, uncovered = candidates.mentions, weights.copy()
    counts, by_phrase = mentions.sum(0), mentions.T
    factor, partners, reached = np.ones(len(stems)), np.zeros(len(stems)), np.zeros(len(stems), bool)
    # A small corpus has few links beyond chance, so there the phrases that have some are favoured.
    favour = min(1.5, SMALL_CORPUS * vertices / len(weights))
    chosen: list[int] = []
    while len(chosen) < vertices:
        gain = (gains @ uncovered) * factor * (1 + np.minimum(partners, ENOUGH_PARTNERS)) ** favour
        gain *= np.where(reached, 1, APART_DISCOUNT)
        if gain.max(initial=0) <= 0:
            break
        chosen.append(best := int(gain.argmax()))
        rows = mentions.indices[mentions.indptr[best] : mentions.indptr[best + 1]]
        shared = by_phrase @ np.bincount(rows, minlength=len(weights)).astype(np.float32)
        uncovered[rows] /= 2
        reached |= shared > 0
        partners += (shared > 1) & (surprise(shared, counts * len(rows) / len(weights)) > 2)
        is_nested = (np.strings.find(stems, stems[best]) >= 0) | (np.strings.find(stems[best], stems) >= 0)
        # "camera" says the same as "camera traps" where most cameras are those.
        says_the_same = is_nested & (shared > SAME_SHARE * np.maximum(counts, len(rows)))
        says_the_same |= candidates.meaning == candidates.meaning[best]
        factor *= np.select([says_the_same, is_nested], [0, NESTED_DISCOUNT], 1)
    return chosen


@lru_cache(50_000)
def _searchable(key: str, language: str) -> str:
    """Stems, set off so that one phrase is found in another: "Israel" in "Israeli"."""
    stems = list(map(stemmer(language), key.split()))
    return f" {' '.join(stems)}{'' if len(stems[-1]) > 5 else ' '}"
