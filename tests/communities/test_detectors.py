import json
import os
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from snc_search.communities.detectors import cnm, leiden
from snc_search.communities.partition import modularity, partition
from snc_search.errors import InputError
from snc_search.methods import catalogue, find
from snc_search.weighting.network import backbone

TUNABLE = [name for name in catalogue("detector") if "resolution" in find("detector", name).parameters]
DETECT_ALL = """
import networkx as nx
from snc_search.methods import catalogue, find
from snc_search.weighting.network import backbone

network = backbone(nx.to_numpy_array(nx.gnm_random_graph(40, 90, seed=1)), 90)
for name in catalogue("detector"):
    print(name, find("detector", name).function(network, 7).tolist())
"""


def network_of(graph):
    return backbone(nx.to_numpy_array(graph, sorted(graph)), graph.size())


def detect(name, graph, **parameters):
    network = network_of(graph)
    return partition(network, find("detector", name).function(network, 1, **parameters)).membership.tolist()


@pytest.mark.parametrize("name", catalogue("detector"))
class TestEveryDetector:
    def test_finds_two_cliques_and_leaves_an_isolated_vertex_alone(self, name):
        graph = nx.disjoint_union(nx.barbell_graph(6, 0), nx.empty_graph(1))
        assert detect(name, graph) == [0] * 6 + [1] * 6 + [2]

    def test_follows_the_weights(self, name):
        graph = nx.complete_graph(4)
        graph.add_edges_from([(0, 2), (1, 3)], weight=50)
        assert detect(name, graph) == [0, 1, 0, 1]

    @pytest.mark.parametrize("vertices", [0, 1, 4])
    def test_takes_a_network_without_edges(self, name, vertices):
        assert detect(name, nx.empty_graph(vertices)) == list(range(vertices))

    @given(vertices=st.integers(1, 15), seed=st.integers(0, 2**32 - 1))
    def test_labels_every_vertex_repeatably(self, name, vertices, seed):
        weights = np.random.default_rng(seed).choice([0, 0, 0, 1e-16, 0.1, 1, 500], (vertices, vertices))
        network = backbone(np.minimum(weights, weights.T), 25)
        membership = find("detector", name).function(network, seed)
        assert membership.shape == (vertices,) and membership.dtype.kind == "i"
        assert (membership == find("detector", name).function(network, seed)).all()

    def test_has_a_summary(self, name):
        assert find("detector", name).summary.endswith(".")


def test_another_process_finds_the_same_communities(capsys):
    exec(DETECT_ALL, {})
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    fresh = subprocess.check_output([sys.executable, "-c", DETECT_ALL], env=environment, text=True)
    assert fresh == capsys.readouterr().out


@pytest.mark.parametrize("name", TUNABLE)
def test_resolution_sets_the_size_of_communities(name):
    graph = nx.karate_club_graph()
    assert max(detect(name, graph, resolution=0.2)) < max(detect(name, graph, resolution=3))
    with pytest.raises(InputError, match="resolution"):
        find("detector", name).checked("resolution", 0)


@pytest.mark.parametrize("index", range(4))
def test_reference_networks(data, index):
    reference = json.loads((data / "reference" / "networks-semeval2017.json").read_text())[index]
    network = network_of(nx.Graph((i, j, {"weight": weight}) for i, j, weight in reference["edges"]))
    assert modularity(network, cnm(network, 2026)) == pytest.approx(reference["q_cnm"], abs=1e-6)
    assert modularity(network, leiden(network, 2026)) == pytest.approx(reference["q_best_known"], abs=1e-6)
