"""Phrases that a document has only as parts of longer ones."""

import numpy as np

from snc_search.extraction.candidates import in_document, placed_keys
from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.extraction.ranking import Ranking
from snc_search.text.arrays import Spans, index_in
from snc_search.text.text import Text


def only_nested(text: Text, entries: Ranking, keys: list[str]) -> np.ndarray:
    """The entries whose every occurrence in their document lies inside a longer phrase: one of `keys`, or a rule's."""
    longer = [key.split() for key in [*keys, *text.merges.variants] if " " in key]
    longest = entries.total(text.stem_counts).max(initial=0)
    parts = {
        " ".join(key[first : first + length])
        for key in longer
        for length in range(1, min(longest + 1, len(key)))
        for first in range(len(key) - length + 1)
    }
    outer = Spans.joined([occurrences(text, [key for key in keys if " " in key]), text.merges.mentions])
    inner = occurrences(text, sorted(parts.union(filter(None, text.merges.keys))))
    inside = lies_inside(inner, outer, len(text.sentence))

    pairs = placed_keys(text, inner)
    covered = pairs[inside][index_in(pairs[~inside], pairs[inside]) < 0]
    return index_in(covered, in_document(entries.key, entries.document)) >= 0


def lies_inside(inner: Spans, outer: Spans, tokens: int) -> np.ndarray:
    """Whether each inner span is a proper part of an outer one."""
    reach = np.zeros(tokens + 1, int)
    np.maximum.at(reach, outer.start + 1, outer.end)
    from_before = np.maximum.accumulate(reach)[inner.start]
    return (from_before >= inner.end) | (reach[inner.start + 1] > inner.end)
