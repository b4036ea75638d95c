"""Where phrases occur in the corpus."""

import numpy as np

from snc_search.text.arrays import Spans, each_once, index_in
from snc_search.text.phrase_keys import Mentions, hash_keys
from snc_search.text.text import Text


def occurrences(text: Text, keys: list[str]) -> Mentions:
    """Every span within a sentence that has one of the keys, in reading order."""
    words = [key.split() for key in keys]
    beginnings = hash_keys({" ".join(key[:length]) for key in words for length in range(1, len(key) + 1)})
    tokens = text.opening(key[0] for key in words)
    growing = Spans(tokens, np.ones(len(tokens), int))
    parts = [growing[:0]]
    while len(growing):
        parts.append(growing := growing[index_in(beginnings, text.stem_hashes(growing)) >= 0])
        growing = growing[~np.append(text.opens_sentence, True)[growing.end]]
        growing = Spans(growing.start, growing.length + 1)
    spans = Spans.joined([*parts, text.merges.mentions])
    found = Mentions(spans.start, spans.length, index_in(hash_keys(keys), text.keys(spans)))
    return each_once(found[found.phrase >= 0])
