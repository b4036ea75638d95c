"""The document mover's distance, solved exactly as one transport problem per pair of phrases."""

from itertools import combinations

import numpy as np

from snc_search.errors import UnsupportedError
from snc_search.extraction.matrix import Matrix
from snc_search.methods import method
from snc_search.weighting.measures import closeness

# A route joins a document of one phrase to a document of another.
MAX_ROUTES_PER_PAIR = 25_000_000  # bounds memory
MAX_ROUTES = 10_000_000_000  # bounds time
# Measuring a route across this many phrases takes about as long as the solver spends on it.
PHRASES_PER_ROUTE = 200


@method(cost=2)
def dmd(matrix: Matrix) -> np.ndarray:
    """Closeness by the earth mover's distance between two phrases' documents.

    Each column is scaled to sum 1, and d is the least cost of moving one onto the other, at the Euclidean
    distance between the documents' rows. The weight is 1 − d / max d, or 0 for a phrase in no document.

    Raises:
        UnsupportedError: If the product of two phrases' document counts exceeds 25 million, or if these
            products, summed over all pairs and multiplied by 1 + phrases / 200, exceed 10 billion.
    """
    counts = np.bincount(matrix.columns, minlength=len(matrix.keys))
    _check_size(counts)
    used = np.flatnonzero(counts)
    # Identical documents are one place, which holds the mass of them all.
    places, copies = np.unique(matrix.sparse()[:, used].toarray().astype(float), axis=0, return_counts=True)
    masses = np.ascontiguousarray(places.T) * copies
    masses /= masses.sum(axis=1, keepdims=True)

    distances = np.zeros((len(used), len(used)))
    for i, j in combinations(range(len(used)), 2):
        distances[i, j] = _moving_cost(masses[i] - masses[j], places)
    weights = np.zeros((len(counts), len(counts)))
    weights[np.ix_(used, used)] = closeness(distances)
    return weights


def _moving_cost(surplus: np.ndarray, places: np.ndarray) -> float:
    """Find the least cost of levelling a surplus. Under a metric, mass that both columns have stays put."""
    from ot import emd2
    from scipy.spatial.distance import cdist

    sources, sinks = surplus > 0, surplus < 0
    if not (sources.any() and sinks.any()):
        return 0.0
    supply, demand = surplus[sources], -surplus[sinks]
    costs = cdist(places[sources], places[sinks])
    # The solver's tolerances suit a unit of mass, and by default it gives up on large problems.
    unit_cost = emd2(supply / supply.sum(), demand / demand.sum(), costs, numItermax=2**31 - 1)
    return float(unit_cost * supply.sum())


def _check_size(counts: np.ndarray) -> None:
    routes = np.triu(np.outer(counts, counts), 1)
    work = routes.sum() * (1 + len(counts) / PHRASES_PER_ROUTE)
    if routes.max(initial=0) > MAX_ROUTES_PER_PAIR or work > MAX_ROUTES:
        raise UnsupportedError(
            f"dmd would take too long on {len(counts):,} phrases that are in up to {counts.max():,} "
            "documents each. Use fewer documents or vertices, or another measure."
        )
