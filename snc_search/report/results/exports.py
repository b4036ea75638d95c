"""The map for other programs: Gephi, VOSviewer and spreadsheets."""

import json
import re

import networkx as nx

from snc_search.analysis.resampling import Stability
from snc_search.corpus.corpus import Corpus
from snc_search.files import csv_text
from snc_search.report.map.drawing import Drawing
from snc_search.report.map.graph import documents_behind, graph_of, home_communities
from snc_search.study.execution.outcome import Outcome


def gexf(outcome: Outcome, drawing: Drawing) -> str:
    graph = graph_of(outcome)
    for number, vertex in enumerate(drawing.vertices):
        red, green, blue = bytes.fromhex(drawing.colour(number)[1:])
        x, y = vertex.at["wide"]
        graph.nodes[number]["viz"] = {
            "position": {"x": x, "y": -y, "z": 0.0},
            "color": {"r": red, "g": green, "b": blue, "a": 1.0},
            "size": vertex.radius,
        }
    return re.sub(r' lastmodifieddate="[\d-]+"', "", "\n".join(nx.generate_gexf(graph)), count=1)


def vosviewer(drawing: Drawing) -> str:
    """VOSviewer renders a description as HTML, so none is written."""
    width, height = drawing.pages["wide"]
    dated = all(vertex.year for vertex in drawing.vertices)
    items = [
        {
            "id": number,
            "label": vertex.label,
            "x": round((2 * vertex.at["wide"][0] - width) / width, 4),
            "y": round((height - 2 * vertex.at["wide"][1]) / width, 4),
            "cluster": vertex.community,
            "weights": {"Documents": vertex.documents},
            "scores": {"Avg. pub. year": vertex.year} if dated else {},
        }
        for number, vertex in enumerate(drawing.vertices, 1)
    ]
    links = [
        {"source_id": edge.source + 1, "target_id": edge.target + 1, "strength": edge.weight} for edge in drawing.edges
    ]
    clusters = [{"cluster": each.number, "label": each.name} for each in drawing.communities]
    return json.dumps({"network": {"items": items, "links": links, "clusters": clusters}}, indent=1)


def tables(outcome: Outcome, drawing: Drawing, stability: Stability, corpus: Corpus) -> dict[str, str]:
    documents, labels = corpus.documents, [vertex.label for vertex in drawing.vertices]
    vertices = (
        [number, each.label, each.community, each.documents, each.year, *each.at["wide"]]
        for number, each in enumerate(drawing.vertices)
    )
    edges = (
        [
            labels[edge.source],
            labels[edge.target],
            edge.weight,
            len(rows),
            survival,
            "; ".join(documents[row].id for row in rows),
            edge.relation,
        ]
        for edge, rows, survival in zip(drawing.edges, documents_behind(outcome), stability.edges.tolist(), strict=True)
    )
    communities = (
        [each.number, each.name, len(each.phrases), survival, "; ".join(each.phrases)]
        for each, survival in zip(drawing.communities, stability.communities.tolist(), strict=True)
    )
    homes = [drawing.communities[home] if home >= 0 else None for home in home_communities(outcome)]
    placed = (
        [each.id, each.title or each.text[:150], each.year, home and home.number, home and home.name]
        for each, home in zip(documents, homes, strict=True)
    )
    return {
        "vertices.csv": csv_text(["id", "label", "community", "documents", "mean_year", "x", "y"], vertices),
        "edges.csv": csv_text(
            ["source", "target", "weight", "documents", "survival", "document_ids", "relation"], edges
        ),
        "communities.csv": csv_text(["community", "name", "size", "survival", "phrases"], communities),
        "documents.csv": csv_text(["id", "title", "year", "community", "community_name"], placed),
    }
