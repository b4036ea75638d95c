"""A trial's network as a NetworkX graph."""

import networkx as nx
import numpy as np

from snc_search.files import printable
from snc_search.study.execution.outcome import Outcome

NAME_CHARACTERS = 44


def graph_of(outcome: Outcome) -> nx.Graph:
    """Vertices carry `label`, `community` (from 1, by size) and `documents`; edges carry `weight`."""
    matrix, weighting, partition = outcome.matrix, outcome.weighting, outcome.partition
    assert matrix and weighting and partition
    graph = nx.Graph(pipeline=str(outcome.pipeline))
    counts = matrix.mentions().sum(axis=0).tolist()
    for vertex, label in enumerate(matrix.labels):
        community = int(partition.membership[vertex]) + 1
        graph.add_node(vertex, label=printable(label), community=community, documents=counts[vertex])
    edges = zip(weighting.network.edges.tolist(), weighting.network.weights.tolist(), strict=True)
    graph.add_weighted_edges_from((a, b, weight) for (a, b), weight in edges)
    if outcome.relations:
        nx.set_edge_attributes(graph, dict(zip(graph.edges, outcome.relations, strict=True)), "relation")
    return graph


def communities_of(graph: nx.Graph) -> dict[int, list[str]]:
    """Each community's phrases, in the order that they were selected: the most important first."""
    found: dict[int, list[str]] = {}
    for _, vertex in graph.nodes(data=True):
        found.setdefault(vertex["community"], []).append(vertex["label"])
    return dict(sorted(found.items()))


def community_name(phrases: list[str]) -> str:
    """Its first two or three phrases, less those that only repeat the words of others."""
    chosen: list[str] = []
    for phrase in phrases:
        words = set(phrase.lower().split())
        if not any(words & set(each.lower().split()) for each in chosen):
            chosen.append(phrase)
    return ", ".join(chosen[: 3 if len(", ".join(chosen[:3])) <= NAME_CHARACTERS else 2])


def documents_behind(outcome: Outcome) -> list[list[int]]:
    """For each edge, the documents that mention both of its phrases."""
    assert outcome.matrix and outcome.weighting
    matrix = outcome.matrix.mentions()
    holders = np.split(matrix.indices, matrix.indptr[1:-1])
    return [np.intersect1d(holders[a], holders[b]).tolist() for a, b in outcome.weighting.network.edges]
