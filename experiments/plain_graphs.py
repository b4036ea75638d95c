"""RI the plain way, on NetworkX: the oracle for the kernels' tests, and the baseline for their benchmark."""

import random
from collections.abc import Iterable, Sequence
from statistics import mean

import networkx as nx


def plain_ri(graph: nx.Graph, seed: int, null_models: int = 1, runs: int = 1000) -> float:
    """Average max(0, (f − f_null) / (1 − f_null)) over null models, with the same removal orders for all."""
    if not graph.edges or not nx.is_connected(graph):
        return 0.0
    generator = random.Random(seed)
    orders = [generator.sample(list(graph), len(graph)) for _ in range(runs)]
    threshold = mean(plain_threshold(graph, order) for order in orders)
    improvements = []
    for _ in range(null_models):
        null = plain_null_model(graph, [[generator.random() for _ in range(5)] for _ in range(10_000)])
        null_threshold = mean(plain_threshold(null, order) for order in orders)
        improvements.append(max(0.0, (threshold - null_threshold) / (1 - null_threshold)))
    return mean(improvements)


def plain_threshold(graph: nx.Graph, order: Sequence[int]) -> float:
    """Return the fraction of vertices removed when the second-largest component first reaches its maximum."""
    remaining = graph.copy()
    seconds = []
    for vertex in order:
        sizes = sorted(map(len, nx.connected_components(remaining)))
        seconds.append(sizes[-2] if len(sizes) > 1 else 0)
        remaining.remove_node(vertex)
    return seconds.index(max(seconds)) / len(graph)


def plain_null_model(graph: nx.Graph, draws: Iterable[Sequence[float]]) -> nx.Graph:
    """Rewire a connected graph. Each try takes five numbers in [0, 1), which pick a, b, c, d and e."""
    null = nx.Graph(graph.edges)
    # With fixed degrees, these whole numbers are proportional to transitivity and mean path length.
    triangles, length = count_triangles(null), total_path_length(null)
    most_triangles, most_length = 2 * triangles, 2 * length
    inner = {vertex for vertex, degree in null.degree if degree > 1}
    for for_a, for_b, for_c, for_d, for_e in draws:
        if not inner or (100 * triangles >= 95 * most_triangles and 100 * length >= 95 * most_length):
            break
        a = _pick(inner, for_a)
        eligible = inner.intersection(null[a])
        if len(eligible) < 2:
            continue
        b = _pick(eligible, for_b)
        c = _pick(eligible - {b}, for_c)
        d, e = _pick(set(null[b]) - {a}, for_d), _pick(set(null[c]) - {a}, for_e)
        if d == e or null.has_edge(b, c) or null.has_edge(d, e):
            continue
        old, new = [(b, d), (c, e)], [(b, c), (d, e)]
        null.remove_edges_from(old)
        null.add_edges_from(new)
        if (
            nx.is_connected(null)
            and triangles < (new_triangles := count_triangles(null)) <= most_triangles
            and length < (new_length := total_path_length(null)) <= most_length
        ):
            triangles, length = new_triangles, new_length
        else:
            null.remove_edges_from(new)
            null.add_edges_from(old)
    return null


def count_triangles(graph: nx.Graph) -> int:
    return sum(nx.triangles(graph).values()) // 3


def total_path_length(graph: nx.Graph) -> int:
    return sum(sum(lengths.values()) for _, lengths in nx.all_pairs_shortest_path_length(graph))


def _pick(vertices: set[int], draw: float) -> int:
    return sorted(vertices)[int(draw * len(vertices))]
