"""A whole parsed corpus as flat arrays, one entry per token."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from itertools import count
from typing import Any, Self

import numpy as np

_BASE = 0x9E3779B97F4A7C15


@dataclass(frozen=True, eq=False)
class Column:
    """A string per token, held as codes into the distinct values."""

    values: list[str]
    codes: np.ndarray

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        index: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(index.__getitem__, strings), np.int32)
        return cls(list(index), codes)

    def map(self, function: Callable[[str], Any], dtype: type = bool) -> np.ndarray:
        """Apply a function once per distinct value, and give its result for every token."""
        return np.fromiter(map(function, self.values), dtype, len(self.values))[self.codes]

    def plus(self, strings: list[str]) -> Self:
        added = self.of([*self.values, *strings])
        return type(self)(added.values, np.concatenate([self.codes, added.codes[len(self.values) :]]))

    def isin(self, values: Iterable[str]) -> np.ndarray:
        return self.map(frozenset(values).__contains__)


@dataclass(frozen=True, eq=False)
class Spans:
    """Runs of tokens, each given by its first token's place in the corpus and its length."""

    start: np.ndarray
    length: np.ndarray

    @property
    def end(self) -> np.ndarray:
        return self.start + self.length

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, chosen: Any) -> Self:
        return type(self)(**{name: column[chosen] for name, column in vars(self).items()})

    def total(self, per_token: np.ndarray) -> np.ndarray:
        """Sum a value over each span's tokens."""
        if per_token.dtype.kind != "f":
            running = np.concatenate([[0], np.cumsum(per_token)])
            return running[self.end] - running[self.start]
        # A running sum's rounding would tell equal spans apart.
        totals = np.zeros(len(self))
        unfinished, step = np.arange(len(self)), 0
        while len(unfinished):
            totals[unfinished] += per_token[self.start[unfinished] + step]
            step += 1
            unfinished = unfinished[self.length[unfinished] > step]
        return totals


@dataclass(frozen=True, eq=False)
class Text:
    """Every token of every document, end to end.

    Attributes:
        documents: The texts.
        starts: Each document's first token, then the number of tokens.
        pos: Universal part-of-speech tags.
        tags: Penn tags.
        relations: Each token's dependency on its head, which lies `to_head` tokens on.
        entities: Entity types, or "-".
        characters: Where each token starts in its document's text.
        sentence: Each token's sentence, counted through the corpus.
        chunks: The noun chunks.
        ruled_keys: The keys that the thesaurus and stop phrases cover, each with its replacement's number, or -1.
        added_tokens: How many tokens at the end are those replacements, and no part of the last document.
    """

    documents: list[str]
    starts: np.ndarray
    words: Column
    stems: Column
    pos: Column
    tags: Column
    relations: Column
    entities: Column
    to_head: np.ndarray
    characters: np.ndarray
    sentence: np.ndarray
    chunks: Spans
    stop_words: list[str]
    language: str
    ruled_keys: dict[str, int] = field(default_factory=dict)
    added_tokens: int = 0

    @property
    def tagged(self) -> bool:
        return bool(set(self.pos.values) - {"X"})

    @cached_property
    def document(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.documents)), np.diff(self.starts))

    @cached_property
    def offset(self) -> np.ndarray:
        """Each token's place in its document."""
        return np.arange(len(self.document)) - self.starts[self.document]

    @cached_property
    def opens_sentence(self) -> np.ndarray:
        return np.diff(self.sentence, prepend=-1) > 0

    @cached_property
    def is_stop(self) -> np.ndarray:
        stop_words = frozenset(self.stop_words)
        return self.words.map(lambda word: word.lower() in stop_words)

    @cached_property
    def word_length(self) -> np.ndarray:
        return self.words.map(len, np.int32)

    @cached_property
    def stem_counts(self) -> np.ndarray:
        """A token may stand for several stems, as an acronym does."""
        return self.stems.map(lambda stem: stem.count(" ") + 1, np.int32)

    @cached_property
    def ruled_hashes(self) -> np.ndarray:
        return np.array(list(map(hash_key, self.ruled_keys)), np.uint64)

    def opening(self, stems: Iterable[str]) -> np.ndarray:
        """The tokens whose first stem is one of these."""
        numbers, codes = self._first_stems
        wanted = np.zeros(len(numbers), bool)
        wanted[[numbers[stem] for stem in stems if stem in numbers]] = True
        return np.flatnonzero(wanted[codes])

    def keys(self, spans: Spans) -> np.ndarray:
        """Hash each span's stems to 64 bits, as `hash_key` does, in constant time per span."""
        running, inverse_powers = self._rolling_hash
        return (running[spans.end] - running[spans.start]) * inverse_powers[spans.start]

    def key_strings(self, spans: Spans) -> list[str]:
        stems, codes = np.array(self.stems.values, object), self.stems.codes
        return [" ".join(stems[codes[a:b]]) for a, b in zip(spans.start.tolist(), spans.end.tolist(), strict=True)]

    def surfaces(self, spans: Spans) -> list[str]:
        """Each span as it is written."""
        last = spans.end - 1
        ends = self.characters[last] + self.word_length[last]
        places = np.column_stack([self.document[spans.start], self.characters[spans.start], ends])
        return [self.documents[document][a:b] for document, a, b in places.tolist()]

    @cached_property
    def _first_stems(self) -> tuple[dict[str, int], np.ndarray]:
        firsts = Column.of(stem.partition(" ")[0] for stem in self.stems.values)
        return {stem: number for number, stem in enumerate(firsts.values)}, firsts.codes[self.stems.codes]

    @cached_property
    def _rolling_hash(self) -> tuple[np.ndarray, np.ndarray]:
        widths = self.stem_counts
        places = np.cumsum(widths) - widths

        def powers(base: int) -> np.ndarray:
            return np.cumprod(np.full(widths.sum(), base, np.uint64))[places]

        terms = self.stems.map(hash_key, np.uint64) * powers(_BASE)
        return np.concatenate([np.zeros(1, np.uint64), np.cumsum(terms)]), powers(pow(_BASE, -1, 2**64))


def hash_key(key: str) -> int:
    """The number that `Text.keys` gives to spans with these stems."""
    total = 0
    for stem in reversed(key.split()):
        total = (total * _BASE + int.from_bytes(blake2b(stem.encode(), digest_size=8).digest())) % 2**64
    return total
