import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from snc_search.weighting.network import backbone

TRIANGLE_WITH_TAIL = np.array([[0, 9, 8, 0], [9, 0, 7, 0], [8, 7, 0, 1], [0, 0, 1, 0]], dtype=float)


@pytest.mark.parametrize("edges", [1, 3])
def test_the_whole_forest_comes_before_heavier_edges(edges):
    network = backbone(TRIANGLE_WITH_TAIL, edges)
    assert network.edges.tolist() == [[0, 1], [0, 2], [2, 3]]
    assert network.weights.tolist() == [9, 8, 1]
    assert network.connected


def test_rounding_errors_do_not_break_ties():
    weights = (1 - np.eye(3)) * 0.3
    weights[1, 2] = weights[2, 1] = 0.1 + 0.2
    assert backbone(weights, 2).edges.tolist() == [[0, 1], [0, 2]]


@pytest.mark.parametrize("vertices", [0, 1, 3])
def test_no_weights_give_no_edges(vertices):
    network = backbone(np.zeros((vertices, vertices)), 5)
    assert network.edges.shape == (0, 2)
    assert network.connected is (vertices == 1)


@given(vertices=st.integers(1, 12), edges=st.integers(0, 40), seed=st.integers(0, 999))
def test_backbone_follows_kruskal(vertices, edges, seed):
    weights = np.triu(np.random.default_rng(seed).choice([0, 0, 1e-16, 1, 2], (vertices, vertices)), 1)
    graph, others = nx.empty_graph(vertices), []
    for i, j in sorted(np.argwhere(weights).tolist(), key=lambda pair: -weights[tuple(pair)]):
        if nx.has_path(graph, i, j):
            others.append((i, j))
        else:
            graph.add_edge(i, j)
    graph.add_edges_from(others[: max(edges - graph.size(), 0)])

    network = backbone(weights + weights.T, edges)
    assert network.edges.tolist() == sorted(map(sorted, graph.edges))
    assert network.weights.tolist() == [weights[i, j] for i, j in network.edges]
    assert network.connected == nx.is_connected(graph)
