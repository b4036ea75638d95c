"""The weights that ship with the package: arrays of hashes and numbers, with no text."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from snc_search.codec import decode
from snc_search.extraction.extractors.learned.network import Network
from snc_search.extraction.extractors.learned.traits import Trait
from snc_search.text.arrays import index_in

PATH = Path(__file__).with_name("weights.msgpack")
UNSEEN = np.array([1, 1, 0], np.float16)


@dataclass(frozen=True, eq=False)
class Record:
    """How one trait's groups fared in the training corpora.

    Attributes:
        groups: The low 32 bits of their hashes.
        figures: For each: how often it was gold, and how much of it was, both relative to the usual rate; and the
            share of the corpora that had it.
    """

    groups: np.ndarray
    figures: np.ndarray

    def of(self, trait: Trait) -> np.ndarray:
        """Each candidate's mean figures."""
        found = np.vstack([self.figures, UNSEEN])[index_in(self.groups, trait.group.astype(np.uint32))]
        shares = trait.shares
        return np.column_stack([np.bincount(trait.owner, column * shares) for column in found.T]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Weights:
    records: list[Record]
    network: Network


@cache
def shipped() -> Weights:
    return decode(PATH.read_bytes(), Weights)
