"""The sentences in which a map's phrases occur."""

from dataclasses import dataclass

import numpy as np

from snc_search.extraction.editing import DROP, Edits
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.occurrences import occurrences
from snc_search.extraction.variants import unified
from snc_search.text.text import Spans, Text

CONTEXT_TOKENS = 28


@dataclass(frozen=True)
class Quote:
    """A sentence, or the part of a long one around a phrase, and the words to highlight in it."""

    text: str
    marks: list[str]


class Mentions:
    def __init__(self, text: Text, matrix: Matrix, edits: Edits | None) -> None:
        self._text = text
        vertices = {key: vertex for vertex, key in enumerate(matrix.keys)}
        if edits:
            by_label = {label: vertex for vertex, label in enumerate(matrix.labels)}
            replaced = {key: edits.names[target] for key, target in edits.text.ruled_keys.items() if target != DROP}
            vertices |= {key: by_label[name] for key, name in replaced.items() if name in by_label}
        found = [occurrences(reading, list(vertices)) for reading in (text, unified(text)[0])]
        spans = Spans(*(np.concatenate([getattr(each, name) for each, _ in found]) for name in ("start", "length")))
        vertex = np.array(list(vertices.values()))[np.concatenate([key for _, key in found])]
        # The replacements that a thesaurus added to the text are not quotations.
        real = spans.start < len(text.sentence) - text.added_tokens
        pairs = text.document[spans.start] * len(matrix.keys) + vertex
        order = np.flatnonzero(real)[np.lexsort((spans.start[real], pairs[real]))]
        self._spans, self._pairs, self._vertices = spans[order], pairs[order], len(matrix.keys)

    def quotes(self, document: int, vertices: list[int]) -> list[Quote]:
        """One sentence that holds all these phrases if the document has one, and else one for each."""
        each = [spans for vertex in vertices if len(spans := self._in(document, vertex))]
        if not each:
            return []
        first, last = each[0], each[-1]
        sentence = self._text.sentence
        together = (sentence[first.start][:, None] == sentence[last.start]) & (
            np.abs(first.start[:, None] - last.start) < CONTEXT_TOKENS
        )
        if len(each) > 1:
            together &= (first.end[:, None] <= last.start) | (last.end <= first.start[:, None])
        if not together.any():
            return [self._quote([spans[:1]]) for spans in each]
        a, b = np.argwhere(together)[0]
        return [self._quote([first[a : a + 1], last[b : b + 1]])]

    def _in(self, document: int, vertex: int) -> Spans:
        first, end = self._pairs.searchsorted(document * self._vertices + vertex + np.arange(2))
        return self._spans[first : min(end, first + 200)]

    def _quote(self, marked: list[Spans]) -> Quote:
        text = self._text
        low, high = min(int(each.start[0]) for each in marked), max(int(each.end[0]) for each in marked)
        opening, closing = text.sentence.searchsorted(text.sentence[low] + np.arange(2, dtype=text.sentence.dtype))
        start, end = max(opening, low - CONTEXT_TOKENS), min(closing, high + CONTEXT_TOKENS)
        words = text.surfaces(Spans(np.array([start]), np.array([end - start])))[0]
        marks = sorted({text.surfaces(each)[0] for each in marked})
        return Quote("… " * int(start > opening) + words[:1000] + " …" * int(end < closing), marks)
