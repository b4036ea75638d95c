"""A phrase's key is its stems, joined by spaces. Here are keys as numbers, and the keys that a thesaurus gives."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b
from typing import Self

import numpy as np

from snc_search.text.arrays import Column, Spans, each_once, index_in

BASE = 0x9E3779B97F4A7C15  # odd, so that no power of it is 0 modulo 2 ** 64
DROPPED = ""  # the key of whatever the user has dropped


@lru_cache(maxsize=500_000)
def hash_key(key: str) -> int:
    """Σ h(stem i) × BASE ** i, modulo 2 ** 64."""
    total = 0
    for stem in reversed(key.split()):
        total = (total * BASE + int.from_bytes(blake2b(stem.encode(), digest_size=8).digest())) % 2**64
    return total


def hash_keys(keys: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(hash_key, keys), np.uint64)


@dataclass(frozen=True, eq=False)
class StemTable:
    """For each distinct stem, which may be several words: its hash, BASE ** their number, and the first of them."""

    hashes: np.ndarray
    shifts: np.ndarray
    firsts: Column

    @classmethod
    def of(cls, stems: list[str]) -> Self:
        shifts = np.power(np.uint64(BASE), np.array([stem.count(" ") + 1 for stem in stems], np.uint64))
        return cls(hash_keys(stems), shifts, Column.of(stem.partition(" ")[0] for stem in stems))


@dataclass(frozen=True, eq=False)
class Mentions(Spans):
    """Spans, each with the number of the phrase that it mentions."""

    phrase: np.ndarray


@dataclass(frozen=True, eq=False)
class Merges:
    """Phrases that the user has merged or dropped. A mention of one has its key, whatever its own stems are.

    Attributes:
        keys: Each phrase's key, or DROPPED.
        variants: The keys that the mentions would otherwise have.
    """

    keys: list[str]
    variants: list[str]
    mentions: Mentions

    @classmethod
    def none(cls) -> Self:
        return cls([], [], Mentions(*np.zeros((3, 0), int)))

    def before(self, other: Merges) -> Merges:
        """Both, with these standing where they cover the same span."""
        theirs = replace(other.mentions, phrase=other.mentions.phrase + len(self.keys))
        mentions = each_once(Mentions.joined([self.mentions, theirs]))
        return Merges([*self.keys, *other.keys], [*self.variants, *other.variants], mentions)

    def phrase_of(self, spans: Spans) -> np.ndarray:
        """The phrase that each span mentions, or -1."""
        return np.append(self.mentions.phrase, -1)[index_in(self.mentions.place_code, spans.place_code)]
