"""The matrix, the measures and the backbone the plain way. A column maps documents to a phrase's scores."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import combinations

import networkx as nx

Column = dict[int, float]
EPSILON = 1e-8


def normalised(scores: dict[str, float]) -> dict[str, float]:
    ranks = {score: rank for rank, score in enumerate(sorted(set(scores.values())))}
    return {key: (ranks[score] + EPSILON) / (len(ranks) - 1 + 2 * EPSILON) for key, score in scores.items()}


def plain_columns(scores: list[dict[str, float]], vertices: int = 50, k: int = 10) -> list[Column]:
    """The selection `top` without its cleaning, grown from the best phrase of the largest component."""
    columns, totals = defaultdict(dict), Counter()
    for document, row in enumerate(map(normalised, scores)):
        for key, score in row.items():
            columns[key][document] = score
        totals.update(dict(Counter(row).most_common(k)))
    shared = [key for key, _ in totals.most_common() if len(columns[key]) > 1]
    components = nx.connected_components(nx.Graph([(key, document) for key in shared for document in columns[key]]))
    largest = max((component & columns.keys() for component in components), key=len, default=set())
    waiting = [columns[key] for key in shared if key in largest]
    chosen, reached = [], set()
    while len(chosen) < vertices:
        column = next((each for each in waiting if not chosen or not reached.isdisjoint(each)), None)
        if column is None:
            break
        waiting.remove(column)
        chosen.append(column)
        reached.update(column)
    return chosen


def cf(one: Column, other: Column) -> float:
    return len(one.keys() & other.keys())


def dice(one: Column, other: Column) -> float:
    return 2 * cf(one, other) / (len(one) + len(other))


def jaccard(one: Column, other: Column) -> float:
    return cf(one, other) / len(one.keys() | other.keys())


def cosine(one: Column, other: Column) -> float:
    product = sum(one[document] * other[document] for document in one.keys() & other.keys())
    return product / (math.hypot(*one.values()) * math.hypot(*other.values()))


MEASURES = [cf, dice, jaccard, cosine]


def plain_backbone(columns: list[Column], measure: Callable[[Column, Column], float], edges: int = 100) -> nx.Graph:
    graph = nx.empty_graph(len(columns))
    for (i, one), (j, other) in combinations(enumerate(columns), 2):
        if weight := measure(one, other):
            graph.add_edge(i, j, weight=weight)
    backbone = nx.maximum_spanning_tree(graph)
    others = [edge for edge in graph.edges(data="weight") if not backbone.has_edge(*edge[:2])]
    others.sort(key=lambda edge: -edge[2])
    backbone.add_weighted_edges_from(others[: edges - backbone.number_of_edges()])
    return backbone
