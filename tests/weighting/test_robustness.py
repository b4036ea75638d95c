import json
from dataclasses import astuple

import networkx as nx
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.stats import chisquare

from experiments.plain_graphs import (
    count_triangles,
    plain_null_model,
    plain_ri,
    plain_threshold,
    total_path_length,
)
from snc_search.errors import InputError
from snc_search.weighting.network import backbone
from snc_search.weighting.null_model import rewire
from snc_search.weighting.paths import path_totals
from snc_search.weighting.percolation import removal_orders, removals_at_peak
from snc_search.weighting.robustness import robustness

SEEDS = st.integers(0, 2**32 - 1)
CLUSTERED = nx.powerlaw_cluster_graph(30, 2, 0.3, seed=1)


def network_of(graph):
    return backbone(nx.to_numpy_array(graph, sorted(graph)), graph.size())


def lists_of(graph):
    adjacency = network_of(graph).adjacency()
    return adjacency.indptr.astype(np.uint32), adjacency.indices.astype(np.uint32)


@given(vertices=st.integers(1, 140), density=st.floats(0, 3), seed=SEEDS)
@example(vertices=64, density=2, seed=0)
@example(vertices=65, density=2, seed=0)
@example(vertices=129, density=1, seed=0)
def test_paths_and_thresholds_match_networkx(vertices, density, seed):
    graph = nx.gnm_random_graph(vertices, int(density * vertices), seed)
    pairs = sum(len(part) * (len(part) - 1) for part in nx.connected_components(graph))
    assert path_totals(*lists_of(graph)) == (total_path_length(graph), pairs)

    orders = removal_orders(np.random.default_rng(seed).random((8, vertices)))
    thresholds = removals_at_peak(*lists_of(graph), orders) / vertices
    assert thresholds.tolist() == [plain_threshold(graph, order) for order in orders.tolist()]


@given(vertices=st.integers(3, 30), density=st.floats(0, 2), seed=SEEDS)
@example(vertices=70, density=1, seed=0)
@example(vertices=130, density=2, seed=0)
def test_null_model_makes_the_same_swaps_as_networkx(vertices, density, seed):
    extra = nx.gnm_random_graph(vertices, int(density * vertices), seed + 1)
    graph = nx.compose(nx.random_labeled_tree(vertices, seed=seed), extra)
    draws = np.random.default_rng(seed).random((200, 5))
    expected = plain_null_model(graph, draws)

    starts, neighbours = lists_of(graph)
    linked = nx.to_numpy_array(graph, range(vertices), dtype=np.int8)
    counts = rewire(starts, neighbours, linked, count_triangles(graph), draws)
    assert neighbours.tolist() == lists_of(expected)[1].tolist()
    assert counts == (count_triangles(expected), total_path_length(expected))


def test_removal_orders_are_uniform():
    orders, counts = np.unique(removal_orders(np.random.default_rng(0).random((4800, 4))), axis=0, return_counts=True)
    assert len(orders) == 24 and (np.sort(orders) == np.arange(4)).all()
    assert chisquare(counts).pvalue > 0.01


def test_a_path_peaks_when_it_first_breaks_in_the_middle():
    orders = np.array([[2, 0, 1, 3, 4], [0, 4, 2, 1, 3], [0, 1, 2, 3, 4]], dtype=np.uint32)
    assert removals_at_peak(*lists_of(nx.path_graph(5)), orders).tolist() == [1, 3, 0]


def test_figures_describe_the_network_and_its_null_models():
    result = robustness(network_of(CLUSTERED), 1)
    assert result.transitivity == pytest.approx(nx.transitivity(CLUSTERED))
    assert result.path_length == pytest.approx(nx.average_shortest_path_length(CLUSTERED))
    assert result.transitivity < result.null_transitivity <= 2 * result.transitivity
    assert result.path_length < result.null_path_length <= 2 * result.path_length
    assert result.threshold > result.null_threshold and result.ri > 0


@pytest.mark.parametrize(
    "graph",
    [
        *(nx.complete_graph(vertices) for vertices in range(6)),
        nx.empty_graph(4),
        nx.star_graph(6),
        nx.cycle_graph(9),
        nx.disjoint_union(CLUSTERED, nx.empty_graph(1)),
    ],
    ids=str,
)
def test_a_tiny_disconnected_or_triangle_free_network_scores_zero(graph):
    result = robustness(network_of(graph), 1, null_models=2, runs=50)
    assert result.ri == result.standard_error == 0
    assert all(type(figure) is float and np.isfinite(figure) for figure in astuple(result))


def test_the_oracle_gives_a_disconnected_graph_zero():
    assert plain_ri(nx.empty_graph(2), 1) == 0


def test_only_topology_and_seed_matter():
    weights = nx.to_numpy_array(CLUSTERED) * np.add.outer(range(30), range(30))
    first = astuple(robustness(network_of(CLUSTERED), 2**32 - 1, null_models=2))
    assert first == astuple(robustness(backbone(weights, 999), 2**32 - 1, null_models=2))
    assert first != astuple(robustness(network_of(CLUSTERED), 0, null_models=2))


def test_one_model_and_one_run_are_the_least():
    assert np.isfinite(astuple(robustness(network_of(CLUSTERED), 1, null_models=1, runs=1))).all()
    with pytest.raises(InputError, match="at least 1"):
        robustness(network_of(CLUSTERED), 1, runs=0)


@pytest.mark.parametrize(("null_models", "runs"), [(10, 100), (3, 2000)])
def test_standard_error_matches_the_spread_over_seeds(null_models, runs):
    results = [robustness(network_of(CLUSTERED), seed, null_models=null_models, runs=runs) for seed in range(100)]
    claimed = np.sqrt(np.mean([result.standard_error**2 for result in results]))
    assert claimed == pytest.approx(np.std([result.ri for result in results], ddof=1), rel=0.2)


@pytest.mark.parametrize("index", range(4))
def test_reference_networks(data, index):
    reference = json.loads((data / "reference" / "networks-semeval2017.json").read_text())[index]
    graph = nx.Graph((i, j) for i, j, _ in reference["edges"])
    result = robustness(network_of(graph), 2026, runs=5000)
    assert result.threshold == pytest.approx(reference["fc"], abs=0.015)
    assert result.ri == pytest.approx(reference["ri_mean"], abs=0.03)
    assert result.transitivity == pytest.approx(reference["transitivity"])
    assert result.path_length == pytest.approx(reference["mean_path_length"])
