"""A map's parts as tables."""

import numpy as np
import pandas as pd

from snc_search.analysis.resampling import Stability
from snc_search.corpus.corpus import Document
from snc_search.report.map.graph import documents_behind
from snc_search.report.results.review import Review
from snc_search.study.execution.outcome import Z_95

LISTED_DOCUMENTS = 3


def vertices_table(review: Review) -> pd.DataFrame:
    rows = [
        [number, each.label, each.community, each.documents, each.year, *each.at["wide"], "; ".join(wordings)]
        for number, (each, wordings) in enumerate(zip(review.drawing.vertices, review.variants, strict=True))
    ]
    return pd.DataFrame(rows, columns=["id", "label", "community", "documents", "mean_year", "x", "y", "variants"])


def edges_table(review: Review, stability: Stability) -> pd.DataFrame:
    outcome, drawing, documents = review.outcome, review.drawing, review.corpus.documents
    assert outcome.weighting
    support = outcome.weighting.support
    columns = {
        "source": [drawing.vertices[edge.source].label for edge in drawing.edges],
        "target": [drawing.vertices[edge.target].label for edge in drawing.edges],
        "weight": outcome.weighting.network.weights,
        "documents": support.documents,
        "survival": stability.edges,
        "document_ids": ["; ".join(documents[row].id for row in rows) for rows in documents_behind(outcome)],
        "relation": [edge.relation for edge in drawing.edges],
        "expected": support.expected,
        "p": support.p,
    }
    return pd.DataFrame(columns)


def themes_table(review: Review, stability: Stability) -> pd.DataFrame:
    themes, assignment, strategy = review.drawing.communities, review.findings.assignment, review.findings.strategy
    members = [[review.corpus.documents[row] for row in assignment.documents(each)] for each in range(len(themes))]
    counted = [[each for each in own if each.citations is not None] for own in members]
    columns = {
        "community": [each.number for each in themes],
        "name": [each.name for each in themes],
        "size": [len(each.phrases) for each in themes],
        "survival": stability.communities,
        "phrases": ["; ".join(each.phrases) for each in themes],
        "documents": [len(own) for own in members],
        "share": [len(own) / len(assignment.theme) for own in members],
        "stability": stability.themes.round(3),
        "median_year": [pd.Series([each.year for each in own], dtype=float).dropna().median() for own in members],
        "citations": pd.array([sum(map(_citations, own)) if own else None for own in counted], "Int64"),
        "citations_per_document": [round(np.mean(list(map(_citations, own))), 1) if own else None for own in counted],
    }
    for name, value, spread in zip(("centrality", "density"), strategy.values, strategy.spread, strict=True):
        low, high = np.maximum(0, value - Z_95 * spread), value + Z_95 * spread
        columns |= {name: value.round(3), f"{name}_low": low.round(3), f"{name}_high": high.round(3)}
    columns["most_typical"] = [_listed(own) for own in members]
    columns["most_cited"] = [_listed(sorted(filter(_citations, own), key=_citations, reverse=True)) for own in counted]
    columns["named_by"] = [each.named_by for each in themes]
    return pd.DataFrame(columns)


def documents_table(review: Review) -> pd.DataFrame:
    documents, assignment = review.corpus.documents, review.findings.assignment
    themes = [review.drawing.communities[theme] if theme >= 0 else None for theme in assignment.theme]
    columns = {
        "id": [each.id for each in documents],
        "title": [_title(each) for each in documents],
        "year": pd.array([each.year for each in documents], "Int64"),
        "community": pd.array([each and each.number for each in themes], "Int64"),
        "community_name": [each and each.name for each in themes],
        "fit": assignment.fit,
        "doi": [each.doi for each in documents],
        "authors": ["; ".join(each.authors) for each in documents],
        "source": [each.source for each in documents],
        "citations": pd.array([each.citations for each in documents], "Int64"),
        **{name: [getattr(each, name) for each in documents] for name in ("label", "file", "date", "type")},
        "retracted": [each.retracted for each in documents],
    }
    return pd.DataFrame(columns)


def terms_table(review: Review) -> pd.DataFrame:
    """A thesaurus that changes nothing until it is edited: an empty `replace by` would drop its phrase."""
    table = pd.DataFrame(map(vars, review.findings.terms))
    table.insert(1, "replace by", table.label)
    return table


def _citations(document: Document) -> int:
    return document.citations or 0


def _title(document: Document) -> str:
    return document.title or document.text[:150]


def _listed(documents: list[Document]) -> str:
    """A retracted paper is never held up as an example."""
    shown = [each for each in documents if not each.retracted][:LISTED_DOCUMENTS]
    return " | ".join(_title(each) + (f" ({each.year})" if each.year else "") for each in shown)
