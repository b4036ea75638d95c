"""Giving each document to the nearest of some groups."""

import numpy as np

from snc_search.text.arrays import unit


def nearest_groups(points: np.ndarray, weights: np.ndarray, shares: np.ndarray, loyalty: float = 0) -> np.ndarray:
    """Each document's group. `shares` has a first guess: documents × groups, in rows that sum to 1 or 0.

    The centroids are computed from the guess, and once more from the groups that those give. `loyalty` is how much
    the guess counts beside a cosine, which settles it between two groups with nearly the same centroid.
    """
    members = shares
    for _ in range(2):
        groups = (points @ centroids(points, weights, members).T + loyalty * shares).argmax(1)
        members = np.eye(shares.shape[1], dtype=np.float32)[groups]
    return groups


def centroids(points: np.ndarray, weights: np.ndarray, members: np.ndarray) -> np.ndarray:
    return unit((members * weights[:, None]).T @ points)
