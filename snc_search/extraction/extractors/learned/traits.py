"""Ways to group candidates, such as by their last word, so that a group's record of being gold can be looked up."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from snc_search.extraction.extractors.learned.shortlist import Shortlist, tokens_of
from snc_search.text.phrase_keys import BASE, hash_key
from snc_search.text.text import Text


@dataclass(frozen=True, eq=False)
class Trait:
    """Hashes that are the same in every corpus, each with its candidate. A candidate may have several."""

    group: np.ndarray
    owner: np.ndarray

    @property
    def shares(self) -> np.ndarray:
        return (1 / np.bincount(self.owner)[self.owner]).astype(np.float32)


def traits(text: Text, listed: Shortlist) -> Iterator[Trait]:
    found, spans = listed.candidates, listed.occurrences
    each, base = np.arange(len(found)), np.uint64(BASE)
    stems, tags = text.stems.map(hash_key, np.uint64), text.tags.map(hash_key, np.uint64)
    endings = text.words.map(lambda word: hash_key(word[-3:]), np.uint64)
    tokens, holder = tokens_of(found)
    yield Trait(found.key, each)
    yield Trait(stems[tokens], holder)
    # A word alone fares differently from the same word at the edge of a phrase.
    for edge in stems[found.start], stems[found.end - 1], endings[found.end - 1]:
        yield Trait(edge + (found.length == 1), each)
    for inside, outside in (spans.start, spans.start - 1), (spans.end - 1, spans.end % len(stems)):
        yield Trait(stems[outside], listed.owner)
        yield Trait(tags[outside] * base + tags[inside], listed.owner)
    tag_pattern = np.zeros(len(found), np.uint64)
    np.add.at(tag_pattern, holder, tags[tokens] * base ** (tokens - found.start[holder]).astype(np.uint64))
    yield Trait(tag_pattern, each)
