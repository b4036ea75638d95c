"""The folds, and how each candidate compares with its document's gold."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from snc_search.extraction.candidates import Candidates, in_document, placed_keys
from snc_search.text.arrays import Column, Spans, index_in
from snc_search.text.near_copies import near_copies
from snc_search.text.phrase_keys import hash_key
from snc_search.text.text import Text

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Labels:
    """One entry for each candidate.

    Attributes:
        fold: Its document's fold.
        known: Whether its document has gold.
        exact: Whether it is a gold phrase.
        partial: The share of its stems that are in gold phrases.
        mentions: In a row for each fold, how many documents have its key as gold, in their text or not.
    """

    fold: np.ndarray
    known: np.ndarray
    exact: np.ndarray
    partial: np.ndarray
    mentions: np.ndarray

    @classmethod
    def of(cls, text: Text, candidates: Candidates, gold: list[list[str]]) -> Self:
        # Gold has no say in the folds, and near copies share one, or each would give away the other's gold.
        groups = near_copies(text)
        fold = np.random.default_rng(0).permutation(groups.max() + 1)[groups] % FOLDS

        keys, documents = _hashed(gold)
        tokens = Spans(np.arange(len(text.sentence)), np.ones(len(text.sentence), int))
        in_gold = _among(text, tokens, *_hashed([" ".join(each).split() for each in gold]))

        distinct, phrase = np.unique(candidates.key, return_inverse=True)
        # The spare last column takes the gold keys that are nobody's candidate.
        mentions = np.zeros((FOLDS, len(distinct) + 1), np.float32)
        np.add.at(mentions, (fold[documents], index_in(distinct, keys)), 1)
        return cls(
            fold=fold.astype(np.int8)[candidates.document],
            known=np.isin(candidates.document, documents),
            exact=_among(text, candidates, keys, documents),
            partial=candidates.total(in_gold) / candidates.length,
            mentions=mentions[:, phrase],
        )

    def teachers(self, fold: int) -> np.ndarray:
        """Whether each candidate is in a labelled document of the fold."""
        return self.known & (self.fold == fold)


def _hashed(keys: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
    """The distinct keys of every document as numbers, and the document of each."""
    distinct = [dict.fromkeys(each) for each in keys]
    hashes = Column.of(key for each in distinct for key in each).map(hash_key, np.uint64)
    return hashes, np.repeat(np.arange(len(keys)), [len(each) for each in distinct])


def _among(text: Text, spans: Spans, keys: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """Whether each span has one of its document's keys."""
    return index_in(in_document(keys, documents), placed_keys(text, spans)) >= 0
