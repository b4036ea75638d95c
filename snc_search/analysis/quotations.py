"""The sentences in which a map's phrases occur."""

from dataclasses import dataclass

import numpy as np

from snc_search.extraction.phrases.phrase import Phrase
from snc_search.text.arrays import Spans
from snc_search.text.text import Text

CONTEXT_TOKENS = 28


@dataclass(frozen=True)
class Quote:
    """A sentence, or the part of a long one around a phrase, and the words to highlight in it."""

    text: str
    marks: list[str]


class Quotations:
    def __init__(self, text: Text, phrases: list[Phrase]) -> None:
        self._text, self._phrases = text, phrases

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
        mentions = self._phrases[vertex].mentions
        first, end = mentions.start.searchsorted(self._text.starts[document : document + 2])
        return mentions[first : min(end, first + 200)]

    def _quote(self, marked: list[Spans]) -> Quote:
        text = self._text
        low, high = min(int(each.start[0]) for each in marked), max(int(each.end[0]) for each in marked)
        opening, closing = text.sentence.searchsorted(text.sentence[low] + np.arange(2, dtype=text.sentence.dtype))
        start, end = max(opening, low - CONTEXT_TOKENS), min(closing, high + CONTEXT_TOKENS)
        words = text.surfaces(Spans(np.array([start]), np.array([end - start])))[0]
        marks = sorted({text.surfaces(each)[0] for each in marked})
        return Quote(f"{'… ' if start > opening else ''}{words[:1000]}{' …' if end < closing else ''}", marks)
