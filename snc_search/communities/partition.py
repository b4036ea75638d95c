"""A network's communities, and the one function that scores them whatever the detector."""

from dataclasses import dataclass

import numpy as np

from snc_search.weighting.network import Network


@dataclass(frozen=True, eq=False)
class Partition:
    """Communities with their score.

    Attributes:
        membership: Each vertex's community, numbered from 0 by falling size, then by first vertex.
        q: The modularity.
    """

    membership: np.ndarray
    q: float


def partition(network: Network, membership: np.ndarray) -> Partition:
    """Number a detector's communities in the standard way, and score them."""
    return Partition(numbered_by_size(membership), modularity(network, membership))


def modularity(network: Network, membership: np.ndarray) -> float:
    """Compute weighted modularity at resolution 1, or 0 without edges.

    Q = Σ (w / W − (s / 2W)²) over the communities, where w is the weight inside one, s the strength of its
    vertices and W the weight of the whole network.
    """
    if not len(network.edges):
        return 0.0
    # Renumbering fixes the order of the sums, so that detectors that agree tie to the last bit.
    left, right = numbered_by_size(membership)[network.edges].T

    def by_community(ends: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return np.bincount(ends, weights, minlength=network.vertices)

    inside = by_community(left, network.weights * (left == right))
    strength = by_community(left, network.weights) + by_community(right, network.weights)
    total = strength.sum()
    return float(np.sum(2 * inside / total - (strength / total) ** 2))


def numbered_by_size(membership: np.ndarray) -> np.ndarray:
    _, firsts, community, sizes = np.unique_all(membership)
    return np.argsort(np.lexsort((firsts, -sizes)))[community]
