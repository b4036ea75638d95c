import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from snc_search.communities.partition import modularity, partition
from snc_search.weighting.network import backbone

TWO_TRIANGLES = backbone(nx.to_numpy_array(nx.barbell_graph(3, 0)), 7)


def test_known_modularity():
    assert modularity(TWO_TRIANGLES, np.array([0, 0, 0, 1, 1, 1])) == pytest.approx(5 / 14)


def test_no_edges_score_zero():
    assert modularity(backbone(np.zeros((3, 3)), 5), np.arange(3)) == 0


def test_communities_are_numbered_by_size_then_first_vertex():
    membership = np.array([9, 2, 70, 70, -1, 70])
    result = partition(TWO_TRIANGLES, membership)
    assert result.membership.tolist() == [1, 2, 0, 0, 3, 0]
    assert result.q == modularity(TWO_TRIANGLES, membership)


@given(vertices=st.integers(2, 30), seed=st.integers(0, 999))
def test_modularity_matches_networkx_whatever_the_numbering(vertices, seed):
    random = np.random.default_rng(seed)
    weights = random.random((vertices, vertices))
    network = backbone(weights + weights.T, 2 * vertices)
    membership = random.integers(10, size=vertices)
    graph = nx.Graph((i, j, {"weight": w}) for (i, j), w in zip(network.edges, network.weights, strict=True))
    communities = nx.utils.groups(dict(enumerate(membership))).values()

    q = modularity(network, membership)
    assert q == pytest.approx(nx.community.modularity(graph, communities))
    assert q == modularity(network, random.permutation(10)[membership])
    assert modularity(network, np.zeros(vertices, dtype=int)) == 0
