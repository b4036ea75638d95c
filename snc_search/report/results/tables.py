"""A map's parts as tables. Each is a CSV file, and an attribute of the result."""

import numpy as np
import pandas as pd

from snc_search.analysis.resampling import Stability
from snc_search.analysis.terms import Term
from snc_search.analysis.themes.assignment import Assignment
from snc_search.corpus.corpus import Corpus
from snc_search.report.map.drawing import Drawing
from snc_search.report.map.graph import documents_behind
from snc_search.study.execution.outcome import Outcome


def vertices_table(drawing: Drawing, variants: list[list[str]]) -> pd.DataFrame:
    rows = [
        [number, each.label, each.community, each.documents, each.year, *each.at["wide"], "; ".join(wordings)]
        for number, (each, wordings) in enumerate(zip(drawing.vertices, variants, strict=True))
    ]
    return pd.DataFrame(rows, columns=["id", "label", "community", "documents", "mean_year", "x", "y", "variants"])


def edges_table(outcome: Outcome, drawing: Drawing, stability: Stability, corpus: Corpus) -> pd.DataFrame:
    assert outcome.weighting
    support = outcome.weighting.support
    columns = {
        "source": [drawing.vertices[edge.source].label for edge in drawing.edges],
        "target": [drawing.vertices[edge.target].label for edge in drawing.edges],
        "weight": outcome.weighting.network.weights,
        "documents": support.documents,
        "survival": stability.edges,
        "document_ids": ["; ".join(corpus.documents[row].id for row in rows) for rows in documents_behind(outcome)],
        "relation": [edge.relation for edge in drawing.edges],
        "expected": support.expected,
        "p": support.p,
    }
    return pd.DataFrame(columns)


def themes_table(drawing: Drawing, assignment: Assignment, stability: Stability) -> pd.DataFrame:
    themes = drawing.communities
    counts = np.array([len(assignment.documents(number)) for number in range(len(themes))])
    columns = {
        "community": [each.number for each in themes],
        "name": [each.name for each in themes],
        "size": [len(each.phrases) for each in themes],
        "survival": stability.communities,
        "phrases": ["; ".join(each.phrases) for each in themes],
        "documents": counts,
        "share": counts / len(assignment.theme),
        "stability": stability.themes.round(3),
    }
    return pd.DataFrame(columns)


def documents_table(corpus: Corpus, drawing: Drawing, assignment: Assignment) -> pd.DataFrame:
    themes = [drawing.communities[theme] if theme >= 0 else None for theme in assignment.theme]
    columns = {
        "id": [each.id for each in corpus.documents],
        "title": [each.title or each.text[:150] for each in corpus.documents],
        "year": pd.array([each.year for each in corpus.documents], "Int64"),
        "community": pd.array([each and each.number for each in themes], "Int64"),
        "community_name": [each and each.name for each in themes],
        "fit": assignment.fit,
        "label": [each.label for each in corpus.documents],
    }
    return pd.DataFrame(columns)


def terms_table(terms: list[Term]) -> pd.DataFrame:
    """A thesaurus that changes nothing until it is edited: an empty `replace by` would drop its phrase."""
    table = pd.DataFrame(map(vars, terms))
    table.insert(1, "replace by", table.label)
    return table
