"""What every extractor returns: each document's phrases, best first."""

from dataclasses import dataclass, replace

import numpy as np

from snc_search.extraction.candidates import in_document, places_within
from snc_search.text.arrays import Spans, index_in
from snc_search.text.text import Subtext, Text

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

    def within(self, subtext: Subtext) -> Ranking:
        """The entries of some documents, as if those were the whole corpus."""
        document = index_in(subtext.rows, self.document)
        kept = replace(self, document=document)[document >= 0]
        return replace(kept, start=subtext.tokens.searchsorted(kept.start))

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


def of_all_parts(rankings: list[Ranking]) -> Ranking:
    """One ranking from those of different documents."""
    whole = Ranking.joined(rankings)
    return whole[np.argsort(whole.document, kind="stable")]


def best_first(entries: Ranking) -> Ranking:
    return _once_each(entries[np.lexsort((entries.length, entries.start, -entries.score, entries.document))])


def _once_each(entries: Ranking) -> Ranking:
    _, best = np.unique(in_document(entries.key, entries.document), return_index=True)
    return entries[np.sort(best)]
