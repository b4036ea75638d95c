"""Leiden on objectives other than modularity."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from snc_search.communities.detectors import Resolution, Starts
from snc_search.optional_imports import import_alone
from snc_search.weighting.network import Network

Objective = Annotated[Literal["rb", "rber", "cpm", "surprise", "significance"], Meta(description="what is optimised")]
PARTITIONS = {
    "rb": "RBConfigurationVertexPartition",
    "rber": "RBERVertexPartition",
    "cpm": "CPMVertexPartition",
    "surprise": "SurpriseVertexPartition",
    "significance": "SignificanceVertexPartition",
}


def leidenalg(
    network: Network,
    seed: int,
    *,
    objective: Objective = "rber",
    resolution: Resolution = 1.0,
    starts: Starts = 5,
) -> np.ndarray:
    """Leiden on one of leidenalg's objectives; `surprise` and `significance` have no resolution.

    `rb` is modularity with a resolution. Weights are scaled to a mean of 1, so that a resolution means the
    same under every measure. `significance` ignores them.
    """
    if not len(network.edges):
        return np.arange(network.vertices)
    igraph = import_alone("igraph")
    from leidenalg import VertexPartition, find_partition

    graph = igraph.Graph(network.vertices, network.edges.tolist())
    settings: dict[str, object] = {"n_iterations": 5}
    if objective != "significance":
        settings["weights"] = (network.weights / network.weights.mean()).tolist()
    if objective not in ("surprise", "significance"):
        settings["resolution_parameter"] = resolution
    kind = getattr(VertexPartition, PARTITIONS[objective])
    seeds = np.random.default_rng(seed).integers(2**31, size=starts).tolist()
    found = [find_partition(graph, kind, seed=each, **settings) for each in seeds]
    return np.array(max(found, key=lambda partition: partition.quality()).membership)
