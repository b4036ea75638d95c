"""Phrases that a document has only as parts of longer ones."""

import numpy as np

from snc_search.extraction.candidates import in_document
from snc_search.extraction.occurrences import index_in, occurrences
from snc_search.extraction.ranking import Ranking
from snc_search.text.text import Spans, Text


def swallowed(text: Text, entries: Ranking, keys: list[str]) -> np.ndarray:
    """The entries whose every occurrence in their document lies inside a longer phrase: one of `keys`, or a rule's.

    Phrases that a thesaurus merges count as occurrences of one another.
    """
    longer = [key.split() for key in [*keys, *text.ruled_keys] if " " in key]
    longest = entries.total(text.stem_counts).max(initial=0)
    parts = {
        " ".join(key[first : first + length])
        for key in longer
        for length in range(1, min(longest + 1, len(key)))
        for first in range(len(key) - length + 1)
    }
    outer, _ = occurrences(text, [" ".join(key) for key in longer])
    inner, _ = occurrences(text, sorted(parts.union(key for key, target in text.ruled_keys.items() if target >= 0)))
    inner = inner[inner.start < len(text.sentence) - text.added_tokens]
    inside = _lies_inside(inner, outer, len(text.sentence))

    pairs = in_document(_merged(text, text.keys(inner)), text.document[inner.start])
    covered = pairs[inside][index_in(pairs[~inside], pairs[inside]) < 0]
    return index_in(covered, in_document(_merged(text, entries.key), entries.origin)) >= 0


def _lies_inside(inner: Spans, outer: Spans, tokens: int) -> np.ndarray:
    reach = np.zeros(tokens + 1, int)
    np.maximum.at(reach, outer.start + 1, outer.end)
    from_before = np.maximum.accumulate(reach)[inner.start]
    return (from_before >= inner.end) | (reach[inner.start + 1] > inner.end)


def _merged(text: Text, keys: np.ndarray) -> np.ndarray:
    """One key for all the phrases that have the same replacement."""
    hashes = text.ruled_hashes
    _, first, target = np.unique(list(text.ruled_keys.values()), return_index=True, return_inverse=True)
    rule, merged = index_in(hashes, keys), keys.copy()
    merged[rule >= 0] = hashes[first[target]][rule[rule >= 0]]
    return merged
