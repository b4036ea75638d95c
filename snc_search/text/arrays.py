"""Strings and runs of tokens as arrays."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from itertools import count
from typing import Any, Self

import numpy as np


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

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        merged = cls.of(value for part in parts for value in part.values)
        numbers = np.split(merged.codes, np.cumsum([len(part.values) for part in parts])[:-1])
        codes = [
            own.astype(part.codes.dtype if len(merged.values) < 256 else np.int32)[part.codes]
            for own, part in zip(numbers, parts, strict=True)
        ]
        return cls(merged.values, np.concatenate(codes))

    def map(self, function: Callable[[str], Any], dtype: type = bool) -> np.ndarray:
        """Apply a function once per distinct value, and give its result for every token."""
        return np.fromiter(map(function, self.values), dtype, len(self.values))[self.codes]

    def __getitem__(self, tokens: np.ndarray) -> Self:
        return type(self)(self.values, self.codes[tokens])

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

    @property
    def place_code(self) -> np.ndarray:
        """One number for each start and length."""
        return (self.start.astype(np.int64) << 24) + self.length

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        parts = list(parts)
        names = [each.name for each in fields(cls)]
        return cls(**{name: np.concatenate([getattr(part, name) for part in parts]) for name in names})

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


def each_once[S: Spans](spans: S) -> S:
    """In reading order. Of equal spans, the first stands."""
    return spans[np.unique(spans.place_code, return_index=True)[1]]


def index_in(table: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each value's index in the table, or -1."""
    if not len(table):
        return np.full(len(values), -1)
    order = np.argsort(table)
    nearest = order[np.minimum(np.searchsorted(table, values, sorter=order), len(table) - 1)]
    return np.where(table[nearest] == values, nearest, -1)


def blocks(rows: np.ndarray, most: int = 8192) -> list[np.ndarray]:
    """Split rows into pieces, to bound the memory that they need."""
    return np.array_split(rows, 1 + len(rows) // most)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.sqrt(np.vecdot(vectors, vectors) + 1e-12)[:, None]
