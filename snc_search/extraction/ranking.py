"""What every extractor returns: each document's phrases, best first."""

from dataclasses import dataclass, replace

import numpy as np

from snc_search.extraction.candidates import in_document, places_within
from snc_search.text.text import Spans, Text

EPSILON = 1e-8


@dataclass(frozen=True, eq=False)
class Ranking(Spans):
    """One entry for each key in each document, ordered by document and then by falling score."""

    document: np.ndarray
    key: np.ndarray
    score: np.ndarray

    @property
    def place(self) -> np.ndarray:
        """Each entry's place in its document, from 0."""
        return places_within(np.bincount(self.document))

    @property
    def origin(self) -> np.ndarray:
        """Each entry's document in the text, which a resampled ranking numbers otherwise."""
        return self.document

    def normalised(self) -> np.ndarray:
        """Dense ranks within each document, scaled to lie strictly between 0 and 1."""
        sizes = np.bincount(self.document)
        sizes = sizes[sizes > 0]
        level = np.cumsum(np.diff(self.score, prepend=self.score[:1]) != 0)
        last = np.cumsum(sizes) - 1
        best, worst = np.repeat(level[last - sizes + 1], sizes), np.repeat(level[last], sizes)
        return (worst - level + EPSILON) / (worst - best + 2 * EPSILON)


def ranked(text: Text, spans: Spans, scores: np.ndarray) -> Ranking:
    """Rank spans by score, higher first, then by first occurrence and length.

    Where a document has several spans with one key, the best stands.
    """
    scores = np.asarray(scores, float)
    if not np.isfinite(scores).all():
        raise ValueError("an extractor's scores must be finite")
    return best_first(Ranking(spans.start, spans.length, text.document[spans.start], text.keys(spans), scores))


def rekeyed(text: Text, ranking: Ranking) -> Ranking:
    """The ranking under another reading of the same tokens, in which some phrases have become one."""
    return _once_each(replace(ranking, key=text.keys(ranking)))


def joined(rankings: list[Ranking]) -> Ranking:
    """One ranking from those of different documents."""
    whole = Ranking(*map(np.concatenate, zip(*(vars(each).values() for each in rankings), strict=True)))
    return whole[np.argsort(whole.document, kind="stable")]


def best_first(entries: Ranking) -> Ranking:
    return _once_each(entries[np.lexsort((entries.length, entries.start, -entries.score, entries.document))])


def _once_each(entries: Ranking) -> Ranking:
    _, best = np.unique(in_document(entries.key, entries.document), return_index=True)
    return entries[np.sort(best)]
