"""As many communities as the user asks for."""

import numpy as np

from snc_search.communities.detectors import leiden
from snc_search.communities.partition import numbered_by_size
from snc_search.weighting.network import Network

RESOLUTION_STEP = 1.25
STARTS = 10


def with_count(network: Network, membership: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Split by raising Leiden's resolution, then merge the pairs that cost the least modularity."""
    count, resolution = min(count, network.vertices), 1.0
    while len(np.unique(membership)) < count:
        resolution *= RESOLUTION_STEP
        membership = leiden(network, seed, resolution=resolution, starts=STARTS)
    while (size := (membership := numbered_by_size(membership)).max() + 1) > count:
        between = np.zeros((size, size))
        np.add.at(between, tuple(membership[network.edges].T), network.weights)
        between += between.T
        gain = between - np.outer(between.sum(0), between.sum(0)) / between.sum()
        np.fill_diagonal(gain, -np.inf)
        one, other = np.unravel_index(gain.argmax(), gain.shape)
        membership = np.where(membership == other, one, membership)
    return membership
