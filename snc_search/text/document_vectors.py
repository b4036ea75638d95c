"""Documents as points: for the selections and measures that need "vectors", and for giving each document its theme."""

import warnings
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from snc_search.text.arrays import blocks, unit

AXES = 30
MOST_ANCHORS = 3_000  # neighbours are sought among these alone, which keeps the time linear
CLUSTERINGS, CLUSTER_COUNTS, CONSENSUS_AXES = 42, range(4, 11), 12
NEAR_COPY, SAME_SERIES = 0.85, 0.4
COMPARED_TOGETHER = 4_000
BLOCK = 1_000


@dataclass(frozen=True, eq=False)
class DocumentVectors:
    """Each array has a row for each document.

    Attributes:
        points: Unit vectors that are close where documents keep being clustered together, and centred on the corpus.
        weights: 1, shared among near copies, and among one author's papers on one subject.
    """

    points: np.ndarray
    weights: np.ndarray


def document_vectors(embeddings: np.ndarray, authors: np.ndarray) -> DocumentVectors:
    """`authors` has a number for each document's first author, or -1. No seed has a say in this."""
    weights = 1 / _copies(embeddings, authors)
    points = consensus(smoothed(main_axes(embeddings, weights, AXES)), weights)
    return DocumentVectors(points, weights)


def main_axes(vectors: np.ndarray, weights: np.ndarray, axes: int) -> np.ndarray:
    from scipy.linalg import eigh

    shares, width = (weights / weights.sum()).astype(np.float32), vectors.shape[1]
    centred = vectors - shares @ vectors
    scaled = centred * np.sqrt(shares)[:, None]
    return unit(centred @ eigh(scaled.T @ scaled, subset_by_index=(max(0, width - axes), width - 1))[1])


def smoothed(points: np.ndarray) -> np.ndarray:
    """Replace each point by the mean of its neighbours, three times. That brings out groups, and evens out noise."""
    anchors = points[:: -(-len(points) // MOST_ANCHORS)]
    count = min(len(anchors), max(3, min(len(anchors) // 8, 10), min(len(anchors) // 30, 30)))
    links = _nearest(anchors, anchors, count)
    links = links.maximum(links.T)
    links = links / links.sum(1)[:, None]
    points = _nearest(points, anchors, count) @ (links @ (links @ anchors))
    return unit(points - points.mean(0))


def consensus(points: np.ndarray, weights: np.ndarray, counts: range = CLUSTER_COUNTS) -> np.ndarray:
    """The main axes of many k-means clusterings, of several sizes and each of another sample."""
    generator, memberships = np.random.default_rng(0), []
    for number in range(CLUSTERINGS):
        chances = 0.8 * weights * min(1, MOST_ANCHORS / weights.sum())
        sample = points[generator.random(len(points)) < chances]
        nearest = _cells(points, sample if len(sample) else points, counts[number % len(counts)], generator)
        memberships.append(nearest[:, None] == np.arange(nearest.max() + 1))
    return main_axes(np.hstack(memberships), weights, max(CONSENSUS_AXES, counts[-1]))


def _cells(points: np.ndarray, sample: np.ndarray, count: int, generator: np.random.Generator) -> np.ndarray:
    """Each point's nearest among the k-means centres of a sample."""
    from scipy.cluster.vq import kmeans2

    with warnings.catch_warnings(action="ignore"):  # a centre without points does no harm
        centres, _ = kmeans2(sample, min(count, len(sample)), 8, minit="++", check_finite=False, rng=generator)
    return (points @ unit(centres).T).argmax(1)


def _nearest(points: np.ndarray, anchors: np.ndarray, count: int) -> csr_array:
    rows = np.arange(len(points))
    found = [np.argpartition(-points[some] @ anchors.T, count - 1)[:, :count].ravel() for some in blocks(rows, BLOCK)]
    entries = np.ones(len(rows) * count, np.float32), (np.repeat(rows, count), np.concatenate(found))
    return csr_array(entries, (len(points), len(anchors)))


def _copies(embeddings: np.ndarray, authors: np.ndarray) -> np.ndarray:
    """In a large corpus, only documents in one region are compared."""
    regions, counts = np.zeros(len(embeddings), int), np.ones(len(embeddings))
    if (count := len(embeddings) // COMPARED_TOGETHER) > 1:
        regions = _cells(embeddings, embeddings[::count], count, np.random.default_rng(0))
    for members in (np.flatnonzero(regions == region) for region in np.unique(regions)):
        others = embeddings[members].T
        for rows in blocks(members, BLOCK):
            same_author = (authors[rows, None] == authors[members]) & (authors[members] >= 0)
            counts[rows] = (embeddings[rows] @ others >= np.where(same_author, SAME_SERIES, NEAR_COPY)).sum(1)
    return np.maximum(1, counts)
