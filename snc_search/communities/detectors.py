"""Community detectors: each gives every vertex of a network a community's id."""

import random
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import numpy as np
from msgspec import Meta

from snc_search.optional_imports import import_alone
from snc_search.weighting.network import Network

if TYPE_CHECKING:
    import igraph
    import networkx as nx

Resolution = Annotated[float, Meta(gt=0, description="above 1 favours smaller communities")]
Starts = Annotated[int, Meta(ge=1, description="fresh starts, of which the best stands")]

LEIDEN_BETAS = (0.1, 10)
LEIDEN_ITERATIONS = 200


def cnm(network: Network, seed: int, *, resolution: Resolution = 1.0) -> np.ndarray:
    """Clauset-Newman-Moore: keep merging the two communities that raise modularity most.

    Nothing is left to chance, so the seed has no effect.
    """
    from networkx.algorithms.community import greedy_modularity_communities

    return _membership(network, greedy_modularity_communities(_graph(network), "weight", resolution))


def louvain(network: Network, seed: int, *, resolution: Resolution = 1.0) -> np.ndarray:
    """Louvain: move single vertices while modularity rises, then do the same with whole communities."""
    from networkx.algorithms.community import louvain_communities

    return _membership(network, louvain_communities(_graph(network), "weight", resolution, seed=seed))


def flpa(network: Network, seed: int) -> np.ndarray:
    """Fast label propagation: each vertex takes the label with the most weight among its neighbours."""
    from networkx.algorithms.community import fast_label_propagation_communities

    return _membership(network, fast_label_propagation_communities(_graph(network), weight="weight", seed=seed))


def leiden(network: Network, seed: int, *, resolution: Resolution = 1.0, starts: Starts = 50) -> np.ndarray:
    """Leiden: Louvain with a refinement that keeps communities connected; the best of many starts.

    The refinement's randomness, beta, is spread logarithmically from 0.1 to 10 over the starts. igraph has
    one random generator per process, so do not call this from several threads at once.
    """
    if not len(network.edges):
        return np.arange(network.vertices)
    igraph = import_alone("igraph")

    graph = igraph.Graph(network.vertices, network.edges.tolist())
    weights = network.weights.tolist()
    igraph.set_random_number_generator(random.Random(seed))
    try:
        results = [_climb(graph, weights, resolution, beta) for beta in np.geomspace(*LEIDEN_BETAS, starts)]
    finally:
        igraph.set_random_number_generator(random)  # igraph's default
    return np.array(max(results, key=lambda result: result[0])[1])


def _climb(graph: igraph.Graph, weights: list[float], resolution: float, beta: float) -> tuple[float, list]:
    """Iterate Leiden until its quality stops rising. igraph's own loop for this has no upper bound."""
    quality, membership = -np.inf, list(range(graph.vcount()))
    for _ in range(LEIDEN_ITERATIONS):
        found = graph.community_leiden(
            "modularity", weights, resolution, beta, initial_membership=membership, n_iterations=1
        )
        if found.quality <= quality:
            break
        quality, membership = found.quality, found.membership
    return quality, membership


def _graph(network: Network) -> nx.Graph:
    import networkx as nx

    graph = nx.empty_graph(network.vertices)
    graph.add_weighted_edges_from(zip(*network.edges.T.tolist(), network.weights.tolist(), strict=True))
    return graph


def _membership(network: Network, communities: Iterable[Iterable[int]]) -> np.ndarray:
    membership = np.empty(network.vertices, dtype=np.int64)
    for number, members in enumerate(communities):
        membership[list(members)] = number
    return membership
