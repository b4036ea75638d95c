"""The map for other programs: Gephi, VOSviewer and spreadsheets."""

import json
import re

import networkx as nx

from snc_search.report.map.drawing import Drawing
from snc_search.report.map.graph import graph_of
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
