"""Where phrases occur in the corpus."""

from typing import TypeVar

import numpy as np

from snc_search.text.arrays import Spans, index_in
from snc_search.text.phrase_keys import Mentions, hash_keys
from snc_search.text.text import Text

S = TypeVar("S", bound=Spans)


def occurrences(text: Text, keys: list[str]) -> Mentions:
    """Every span within a sentence that has one of the keys, in reading order."""
    tokens = text.opening(key.split()[0] for key in keys)
    lengths = np.arange(max((len(key.split()) for key in keys), default=0)) + 1
    spans = Spans(np.repeat(tokens, len(lengths)), np.tile(lengths, len(tokens)))
    spans = spans[spans.end <= len(text.sentence)]
    spans = spans[text.sentence[spans.start] == text.sentence[spans.end - 1]]
    if text.merges.keys:
        spans = each_once(Spans.joined([spans, text.merges.mentions]))
    found = Mentions(spans.start, spans.length, index_in(hash_keys(keys), text.keys(spans)))
    return found[found.phrase >= 0]


def each_once(spans: S) -> S:
    """In reading order. Of equal spans, the first stands."""
    return spans[np.unique(spans.place_code, return_index=True)[1]]
