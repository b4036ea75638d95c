"""The network that the second stage hands to the third, and how it is cut from the weights."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False)
class Network:
    """An undirected, weighted graph.

    Attributes:
        vertices: The number of vertices, isolated ones included.
        edges: One row (i, j) with i < j per edge, sorted, so that equal topologies have equal bytes.
        weights: Each edge's weight, above zero.
    """

    vertices: int
    edges: np.ndarray
    weights: np.ndarray

    @property
    def connected(self) -> bool:
        from scipy.sparse.csgraph import connected_components

        return bool(connected_components(self.adjacency(), return_labels=False) == 1)

    def adjacency(self) -> csr_array:
        """Return the symmetric matrix of ones, with each vertex's neighbours in rising order."""
        ends = np.concatenate([self.edges, self.edges[:, ::-1]]).T
        ones = np.ones(ends.shape[1], dtype=np.int64)
        return csr_array((ones, tuple(ends)), shape=(self.vertices, self.vertices)).sorted_indices()


def backbone(weights: np.ndarray, edges: int) -> Network:
    """Keep the maximum spanning forest of the positive weights, then the heaviest other edges.

    Weights that agree to 12 significant digits are tied, and ties go to the lower pair (i, j), so that
    rounding errors never choose an edge.

    Args:
        weights: A measure's symmetric weights.
        edges: The number of edges to fill up to. The forest is kept whole even if it has more.
    """
    pairs = np.argwhere(np.triu(weights, 1) > 0)
    values = weights[pairs[:, 0], pairs[:, 1]].astype(float)
    heaviest_first = np.argsort(-_rounded(values), kind="stable")
    in_forest = _spanning_forest(pairs[heaviest_first], len(weights))
    forest, others = heaviest_first[in_forest], heaviest_first[~in_forest]
    kept = np.sort(np.concatenate([forest, others[: max(edges - len(forest), 0)]]))
    return Network(len(weights), pairs[kept], values[kept])


def _rounded(values: np.ndarray) -> np.ndarray:
    distinct, positions = np.unique(values, return_inverse=True)
    return np.array([float(f"{value:.12g}") for value in distinct.tolist()])[positions]


def _spanning_forest(pairs: np.ndarray, vertices: int) -> np.ndarray:
    """Mark the pairs that Kruskal's algorithm keeps when it meets them in this order."""
    from scipy.sparse.csgraph import minimum_spanning_tree

    # Distinct costs have one minimum forest, whatever SciPy does about ties.
    turns = np.arange(1, len(pairs) + 1)
    costs = csr_array((turns, tuple(pairs.T.astype(np.int32))), shape=(vertices, vertices))
    return np.isin(turns, minimum_spanning_tree(costs).data.astype(int))
