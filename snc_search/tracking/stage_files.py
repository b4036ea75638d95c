"""The files of each stage's run, from the outcomes of the trials that share the stage."""

from snc_search.corpus.corpus import Corpus
from snc_search.files import csv_text
from snc_search.study.execution.outcome import Outcome
from snc_search.tracking.records import Artifacts

VERSION = 2  # raise it when the files' form changes, and they are written again
OPENING_CHARACTERS = 80


def keyphrases(corpus: Corpus, outcomes: list[Outcome]) -> Artifacts:
    assert outcomes[0].extraction
    rows = (
        (document.title or _opening(document.text), phrases, document.id)
        for document, phrases in zip(corpus.documents, outcomes[0].extraction.phrases, strict=True)
    )
    return {"keyphrases.csv": csv_text(["title", "keyphrases", "id"], rows)}


def _opening(text: str) -> str:
    return text if len(text) <= OPENING_CHARACTERS else text[:OPENING_CHARACTERS].rsplit(" ", 1)[0] + "…"


def document_terms(corpus: Corpus, outcomes: list[Outcome]) -> Artifacts:
    matrix = outcomes[0].matrix
    assert matrix
    entries = zip(matrix.rows.tolist(), matrix.columns.tolist(), matrix.scores.tolist(), strict=True)
    rows = ((corpus.documents[row].id, matrix.labels[column], score) for row, column, score in entries)
    return {"document-term.csv": csv_text(["id", "phrase", "score"], rows)}


def network(_: Corpus, outcomes: list[Outcome]) -> Artifacts:
    matrix, weighting = outcomes[0].matrix, outcomes[0].weighting
    assert matrix and weighting
    labels, backbone = matrix.labels, weighting.network
    square = ([label, *row] for label, row in zip(labels, weighting.weights.tolist(), strict=True))
    files = {"term-term.csv": csv_text(["phrase", *labels], square)}
    found = {
        str(each.pipeline.detector): (each.partition.membership + 1).tolist() for each in outcomes if each.partition
    }
    if found:
        edges = zip(backbone.edges.tolist(), backbone.weights.tolist(), strict=True)
        files["network.csv"] = csv_text(
            ["source", "target", "weight"], ((labels[a], labels[b], w) for (a, b), w in edges)
        )
        files["communities.csv"] = csv_text(["phrase", *found], zip(labels, *found.values(), strict=True))
    return files
