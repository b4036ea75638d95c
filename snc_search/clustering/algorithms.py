"""Clusters from a matrix of relatedness, and how well they match known classes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from snc_search.communities.partition import numbered_by_size
from snc_search.text.document_vectors import smoothed

ALGORITHMS = ("spectral", "kmeans", "ward", "average")
FEW_DOCUMENTS = 10  # for each cluster; with fewer, a document's neighbours are in other clusters


def clusters_of(relatedness: np.ndarray, k: int, algorithm: str, is_sparse: bool, seed: int) -> np.ndarray:
    """Each document's cluster, from 0 by falling size.

    `spectral` is average linkage among the leading eigenvectors, and `kmeans` is k-means among them. `ward` works on
    √(1 − S), and `average` on 1 − S, where it may gather nearly everything in one cluster.
    """
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import pdist, squareform

    if algorithm == "kmeans":
        from sklearn.cluster import KMeans

        found = KMeans(k, n_init=10, random_state=seed).fit_predict(spectral_embedding(relatedness, 2 * k))
    elif algorithm == "spectral":
        points = spectral_embedding(relatedness, 2 * k)
        # With k directions a large class splits, and with 2k small ones merge, so both count. Under a sparse measure,
        # a few stray documents would each take a cluster, unless they are drawn towards their neighbours.
        joined = (
            smoothed(points)
            if is_sparse and len(points) > FEW_DOCUMENTS * k
            else np.hstack([_unit(points[:, -k:]), points])
        )
        found = _cut(linkage(pdist(joined, "sqeuclidean"), "average"), k)
    else:
        distances = np.maximum(1 - squareform(relatedness, checks=False), 0)
        found = _cut(linkage(np.sqrt(distances) if algorithm == "ward" else distances, algorithm), k)
    return numbered_by_size(found)


def spectral_embedding(relatedness: np.ndarray, dimensions: int) -> np.ndarray:
    """Unit rows of the leading eigenvectors, after dividing by regularised degrees."""
    from scipy.sparse.linalg import eigsh

    affinity = relatedness + np.float32(1e-9)  # so that unrelated documents still have a spectrum
    np.fill_diagonal(affinity, 0)
    degrees = affinity.sum(1)
    scale = (degrees + degrees.mean()) ** -0.5
    affinity *= scale[:, None]
    affinity *= scale
    if len(affinity) <= max(300, 2 * dimensions):
        values, vectors = (each[..., -dimensions:] for each in np.linalg.eigh(affinity))
    else:
        values, vectors = eigsh(affinity, dimensions, which="LA", v0=np.random.default_rng(0).random(len(affinity)))
    return _unit(vectors * np.sqrt(np.maximum(values, 0)))


def _unit(points: np.ndarray) -> np.ndarray:
    norms = np.linalg.norm(points, axis=1, keepdims=True)
    return np.divide(points, norms, out=np.zeros_like(points), where=norms > 1e-5)  # one related to none stays at 0


def _cut(merges: np.ndarray, k: int) -> np.ndarray:
    """Undo the last k − 1 merges. A cut by height would give fewer clusters where heights tie."""
    documents = len(merges) + 1
    top = np.arange(2 * documents - 1)
    for step in reversed(range(documents - k)):
        top[merges[step, :2].astype(int)] = top[documents + step]
    return top[:documents]


def f_measure(classes: Sequence[str], clusters: np.ndarray) -> float:
    """F = Σ (n_i / N) × max_j 2 n_ij / (n_i + n_j), over the documents that have a class."""
    known = np.array(list(map(bool, classes)))
    counts = pd.crosstab(np.array(classes, object)[known], clusters[known]).to_numpy()
    best = (2 * counts / (counts.sum(1)[:, None] + counts.sum(0))).max(1)
    return float(counts.sum(1) @ best / counts.sum())
