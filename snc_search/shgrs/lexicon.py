"""WordNet as arrays."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

PARTS_OF_SPEECH = "nvar"
# What the count n(c) of a synset's information content takes in, besides its other lemmas.
COUNTED = ("parents", "antonyms", "wholes", "parts", "causes")


@dataclass(frozen=True, eq=False)
class Links:
    """For each synset, a sorted list of others."""

    bounds: np.ndarray
    targets: np.ndarray

    @classmethod
    def of(cls, lists: Iterable[Iterable[int]]) -> Self:
        rows = [sorted(set(each)) for each in lists]
        return cls(np.cumsum([0, *map(len, rows)]), np.array([each for row in rows for each in row], np.int32))

    def __getitem__(self, synset: int) -> list[int]:
        return self.targets[self.bounds[synset] : self.bounds[synset + 1]].tolist()

    def beyond(self, synsets: Iterable[int]) -> set[int]:
        return {target for synset in synsets for target in self[synset]}


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Synsets are numbered from 0, never by offset, which differs between copies.

    Attributes:
        senses: For "dog n": its synsets, the commonest first.
        lemmas: Each synset's words, joined by spaces.
        part_of_speech: Each synset's index in PARTS_OF_SPEECH.
        links: ancestors (itself included), children, and those of COUNTED.
        inflections: For "geese n": its base forms. `endings` has the regular ones.
        content: Each synset's NIC.
    """

    senses: dict[str, list[int]]
    lemmas: list[str]
    definitions: list[str]
    part_of_speech: np.ndarray
    links: dict[str, Links]
    inflections: dict[str, list[str]]
    endings: dict[str, list[tuple[str, str]]]
    content: np.ndarray

    def base_forms(self, word: str, pos: str) -> list[str]:
        """The word itself and its uninflected forms, as far as WordNet has them."""
        word = word.lower().replace(" ", "_")
        regular = [word.removesuffix(old) + new for old, new in self.endings[pos] if word.endswith(old)]
        forms = dict.fromkeys([word, *self.inflections.get(f"{word} {pos}", regular)])
        return [form for form in forms if f"{form} {pos}" in self.senses]

    def senses_of(self, word: str, parts_of_speech: str = PARTS_OF_SPEECH) -> list[int]:
        entries = (f"{form} {pos}" for pos in parts_of_speech for form in self.base_forms(word, pos))
        return list(dict.fromkeys(sense for entry in entries for sense in self.senses[entry]))

    def information_content(self, present: np.ndarray) -> np.ndarray:
        """NIC(c) = 1 − ln(1 + n(c)) / ln M, n(c) counting the relatives among the synsets that are present."""
        ancestors = self.links["ancestors"]
        below = np.bincount(ancestors.targets, np.repeat(present, np.diff(ancestors.bounds)), len(present)) - present
        related = sum(
            np.diff(np.append(0, np.cumsum(present[each.targets]))[each.bounds])
            for each in map(self.links.__getitem__, COUNTED)
        )
        synsets = np.maximum(2, np.bincount(self.part_of_speech, present))[self.part_of_speech]
        return np.clip(1 - np.log1p(below + related + self._other_lemmas) / np.log(synsets), 0, 1)

    def within(self, synsets: Iterable[int]) -> Self:
        """Count only these synsets and their ancestors, as the paper does for a document. It scores worse."""
        present = np.zeros(len(self.lemmas), int)
        present[list(self.links["ancestors"].beyond(synsets))] = 1
        return replace(self, content=self.information_content(present))

    @cached_property
    def _other_lemmas(self) -> np.ndarray:
        return np.array([words.count(" ") for words in self.lemmas])
