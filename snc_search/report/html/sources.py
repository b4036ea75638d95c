"""The documents behind each phrase, link and theme of a map, and what the first of them say."""

from dataclasses import dataclass, field, replace

import numpy as np
from scipy.sparse import csc_array

from snc_search.analysis.quotations import Quotations, Quote
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.phrases.phrase import Phrase, phrases_of
from snc_search.report.map.drawing import Drawing
from snc_search.text.text import Text

MOST_QUOTED = 5  # documents, for one part of a map


@dataclass(frozen=True, eq=False)
class Sources:
    """Rows of the corpus, best fit first, and quotations from some of them by row."""

    rows: np.ndarray
    quotes: dict[int, list[Quote]] = field(default_factory=dict)


SourcesByKind = dict[str, list[Sources]]  # "phrase", "link" and "theme", each in the drawing's order


def sources_of(drawing: Drawing, matrix: Matrix, themes: list[np.ndarray], rows: np.ndarray) -> SourcesByKind:
    """`themes` has each theme's documents. `rows` places the matrix's documents in the corpus."""
    scores = _scores(matrix)
    holders, strengths = (np.split(each, scores.indptr[1:-1]) for each in (scores.indices, scores.data))

    def ranked(documents: np.ndarray, strength: np.ndarray) -> Sources:
        return Sources(rows[documents[np.argsort(-strength, kind="stable")]])

    def shared(one: int, other: int) -> Sources:
        both, here, there = np.intersect1d(holders[one], holders[other], assume_unique=True, return_indices=True)
        return ranked(both, strengths[one][here] + strengths[other][there])

    return {
        "phrase": list(map(ranked, holders, strengths, strict=True)),
        "link": [shared(edge.source, edge.target) for edge in drawing.edges],
        "theme": list(map(Sources, themes)),
    }


def quoted_sources(
    text: Text, drawing: Drawing, matrix: Matrix, themes: list[np.ndarray], has_title: np.ndarray, allowance: int
) -> tuple[SourcesByKind, list[list[str]]]:
    """The sources, and each vertex's wordings. The map's parts share an allowance of quoted documents equally."""
    sources, phrases = sources_of(drawing, matrix, themes, np.arange(matrix.documents)), phrases_of(text, matrix)
    quotations = Quotations(text, [_outside_titles(each, text, has_title) for each in phrases])
    most, scores = min(MOST_QUOTED, allowance // sum(map(len, sources.values()))), _scores(matrix).tocsr()
    membership = np.array([vertex.community - 1 for vertex in drawing.vertices])

    def vertices(kind: str, number: int, row: int) -> list[int]:
        if kind == "phrase":
            return [number]
        if kind == "link":
            return [drawing.edges[number].source, drawing.edges[number].target]
        own = slice(*scores.indptr[row : row + 2])
        strongest_first = scores.indices[own][np.argsort(-scores.data[own], kind="stable")]
        return strongest_first[membership[strongest_first] == number][:2].tolist()

    def quoted(kind: str, number: int, rows: np.ndarray) -> Sources:
        return Sources(rows, {row: quotations.quotes(row, vertices(kind, number, row)) for row in rows[:most].tolist()})

    found = {kind: [quoted(kind, i, each.rows) for i, each in enumerate(parts)] for kind, parts in sources.items()}
    return found, [each.variants for each in phrases]


def _scores(matrix: Matrix) -> csc_array:
    """A mention counts even where the extractor gave the phrase no score."""
    return (matrix.sparse() + matrix.mentions()).tocsc()


def _outside_titles(phrase: Phrase, text: Text, has_title: np.ndarray) -> Phrase:
    """A title is shown anyway, so it is not worth a quotation."""
    start = phrase.mentions.start
    document = text.document[start]
    in_title = has_title[document] & (text.sentence[start] == text.sentence[text.starts[document]])
    return replace(phrase, mentions=phrase.mentions[~in_title])
