"""RI: how much better a network survives random losses than its null models do."""

from dataclasses import dataclass

import numpy as np

from snc_search.errors import InputError
from snc_search.weighting.network import Network


@dataclass(frozen=True, eq=False)
class Robustness:
    """RI and the figures behind it. Each `null_` figure is a mean over the null models.

    Attributes:
        ri: The robustness improvement, from 0 to 1.
        standard_error: How far RI would move under another seed. With one null model it can cover only the
            removal orders, and with one run only the null models.
        threshold: The mean share of vertices removed when the second-largest component first peaks.
        transitivity: The share of two-edge paths that a third edge closes.
        path_length: The mean length of the shortest paths, over the pairs that have one.
    """

    ri: float
    standard_error: float
    threshold: float
    null_threshold: float
    transitivity: float
    null_transitivity: float
    path_length: float
    null_path_length: float


def robustness(network: Network, seed: int, *, null_models: int = 20, runs: int = 1000) -> Robustness:
    """Compare a network's percolation threshold f with those of its null models. Weights play no part.

    RI is the mean over the null models of max(0, (f − f_null) / (1 − f_null)). All graphs lose their vertices
    in the same orders. A network that is disconnected, or too small to rewire, is its own null model and has
    RI = 0.

    Args:
        network: The network to test.
        seed: Decides the removal orders and the null models.
        null_models: The number of null models.
        runs: The number of removal orders.
    """
    if null_models < 1 or runs < 1:
        raise InputError(f"null_models and runs must be at least 1, not {null_models} and {runs}.")
    if not len(network.edges):
        return Robustness(*[0.0] * 8)

    from snc_search.weighting.null_model import PICKS_PER_TRY, TRIES, rewire
    from snc_search.weighting.paths import path_totals
    from snc_search.weighting.percolation import removal_orders, removals_at_peak

    adjacency = network.adjacency()
    # Unsigned indices spare the kernels a test for negative ones, and one type means one compilation.
    starts, neighbours = adjacency.indptr.astype(np.uint32), adjacency.indices.astype(np.uint32)
    linked = adjacency.astype(np.int8).toarray()
    degrees = np.diff(adjacency.indptr).astype(np.int64)
    wedges = max(int(degrees @ (degrees - 1)) // 2, 1)
    triangles = int((adjacency @ adjacency * adjacency).sum()) // 6
    length, pairs = path_totals(starts, neighbours)
    connected = pairs == network.vertices * (network.vertices - 1)

    random = np.random.default_rng(seed)
    orders = removal_orders(random.random((runs, network.vertices)))
    removals = removals_at_peak(starts, neighbours, orders)

    def null_model() -> tuple[np.ndarray, int, int]:
        rewired = neighbours.copy()
        counts = rewire(starts, rewired, linked.copy(), triangles, random.random((TRIES, PICKS_PER_TRY)))
        return removals_at_peak(starts, rewired, orders), *counts

    models = [null_model() for _ in range(null_models)] if connected else [(removals, triangles, length)]
    null_removals, null_triangles, null_lengths = map(np.array, zip(*models, strict=True))
    ri, standard_error = _estimate(removals, null_removals, network.vertices)
    return Robustness(
        ri=ri,
        standard_error=standard_error,
        threshold=float(removals.mean() / network.vertices),
        null_threshold=float(null_removals.mean() / network.vertices),
        transitivity=3 * triangles / wedges,
        null_transitivity=float(3 * null_triangles.mean() / wedges),
        path_length=length / pairs,
        null_path_length=float(null_lengths.mean() / pairs),
    )


def _estimate(removals: np.ndarray, null_removals: np.ndarray, vertices: int) -> tuple[float, float]:
    """Return RI and its standard error, from the removals at each run's peak (models × runs for the null).

    All models share the removal orders, so their spread says nothing of the luck in those. A jackknife over
    the runs measures it, and the two variances add.
    """
    models, runs = null_removals.shape
    total, null_totals = removals.sum(), null_removals.sum(axis=1, keepdims=True)
    by_model = _improvement(total, null_totals, runs * vertices)
    variance = by_model.var(ddof=1) / models if models > 1 else 0.0
    if runs > 1:
        without_run = _improvement(total - removals, null_totals - null_removals, (runs - 1) * vertices)
        variance += (runs - 1) * without_run.mean(axis=0).var()
    return float(by_model.mean()), float(np.sqrt(variance))


def _improvement(removed: np.ndarray, null_removed: np.ndarray, out_of: int) -> np.ndarray:
    return np.maximum(0, (removed - null_removed) / (out_of - null_removed))
