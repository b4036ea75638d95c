"""What the gold of other documents says of a candidate.

All the evidence is summed fold by fold, so that any folds can be left out of it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from snc_search.extraction.candidates import Candidates, in_document
from snc_search.extraction.learned.meaning import Meaning, blocks
from snc_search.extraction.learned.shortlist import Shortlist, tokens_of
from snc_search.extraction.occurrences import index_in
from snc_search.text.text import Column, Spans, Text, hash_key

FOLDS = 5
SMOOTHING = 5
RIDGE = 3.0


@dataclass(frozen=True, eq=False)
class Labels:
    """How each candidate compares with its document's gold.

    Attributes:
        fold: The document's fold.
        known: Whether the document has gold.
        exact: Whether the candidate is a gold phrase.
        partial: The share of its stems that are in gold phrases.
    """

    fold: np.ndarray
    known: np.ndarray
    exact: np.ndarray
    partial: np.ndarray

    @classmethod
    def of(cls, text: Text, candidates: Candidates, gold: list[list[str]], seed: int) -> Self:
        # Folds depend on the texts alone, and equal texts share one.
        distinct = Column.of(text.documents).codes
        fold = np.random.default_rng(seed).permutation(distinct.max() + 1)[distinct] % FOLDS
        known = np.array([bool(keys) for keys in gold])
        tokens = Spans(np.arange(len(text.sentence)), np.ones(len(text.sentence), int))
        gold_stems = [" ".join(keys).split() for keys in gold]
        partial = candidates.total(_among(text, tokens, gold_stems)) / candidates.length
        return cls(
            fold[candidates.document], known[candidates.document], _among(text, candidates, gold), partial
        )


def _among(text: Text, spans: Spans, keys: list[list[str]]) -> np.ndarray:
    """Whether each span has one of its document's keys."""
    hashes = np.array([hash_key(key) for each in keys for key in each], np.uint64)
    documents = np.repeat(np.arange(len(keys)), [len(each) for each in keys])
    return (
        index_in(in_document(hashes, documents), in_document(text.keys(spans), text.document[spans.start]))
        >= 0
    )


class Precedent:
    """Features made from gold."""

    def __init__(self, text: Text, listed: Shortlist, meaning: Meaning, labels: Labels) -> None:
        self.rates = {
            name: _Rate(traits, labels, target) for name, traits, target in _traits(text, listed, labels)
        }
        self.ridge = _Ridge(meaning, labels)

    def features(self, rows: np.ndarray, folds: np.ndarray) -> dict[str, np.ndarray]:
        """Describe some candidates by the gold of the given folds only."""
        features = {name: rate.of(rows, folds) for name, rate in self.rates.items()}
        features["key seen"] = self.rates["key"].traits[rows] @ self.rates["key"].seen[folds].sum(0)
        features["ridge"], features["ridge partial"] = self.ridge.of(rows, folds).T
        return features


def _traits(text: Text, listed: Shortlist, labels: Labels) -> Iterator[tuple[str, csr_array, np.ndarray]]:
    """Ways to group candidates, each as a matrix of candidates by groups, and the label to average."""
    found, spans = listed.candidates, listed.occurrences
    each = np.arange(len(found))

    def table(values: np.ndarray, owner: np.ndarray = each) -> csr_array:
        shares = (1 / np.bincount(owner)[owner]).astype(np.float32)
        return csr_array((shares, (owner, np.unique(values, return_inverse=True)[1])))

    stems, tags = text.stems.codes.astype(int), text.tags.codes.astype(int)
    tokens, holder = tokens_of(found)
    single = found.length == 1
    yield "key", table(found.key), labels.exact
    yield "first stem", table(2 * stems[found.start] + single), labels.exact
    yield "last stem", table(2 * stems[found.end - 1] + single), labels.exact
    yield "stems", table(stems[tokens], holder), labels.exact
    yield "stems partial", table(stems[tokens], holder), labels.partial
    yield "first partial", table(stems[found.start]), labels.partial
    yield "last partial", table(stems[found.end - 1]), labels.partial
    yield (
        "suffix",
        table(2 * text.words.map(lambda w: hash_key(w[-3:]) >> 2, int)[found.end - 1] + single),
        labels.exact,
    )

    before, after = spans.start - 1, spans.end % len(stems)
    yield "stem before", table(stems[before], listed.owner), labels.exact
    yield "stem after", table(stems[after], listed.owner), labels.exact
    base = len(text.tags.values) + 1
    yield "opening tags", table(tags[before] * base + tags[spans.start], listed.owner), labels.exact
    yield "closing tags", table(tags[after] * base + tags[spans.end - 1], listed.owner), labels.exact
    pattern = np.zeros(len(found), int)
    np.add.at(pattern, holder, (tags[tokens] + 1) * base ** (tokens - found.start[holder]))
    yield "tag pattern", table(pattern), labels.exact


class _Rate:
    """How often the candidates that share a trait were gold."""

    def __init__(self, traits: csr_array, labels: Labels, target: np.ndarray) -> None:
        teaches = [labels.known & (labels.fold == fold) for fold in range(FOLDS)]
        self.traits = traits
        self.seen = np.array([rows @ traits for rows in teaches], np.float32)
        self.hits = np.array([(rows * target) @ traits for rows in teaches], np.float32)

    def of(self, rows: np.ndarray, folds: np.ndarray) -> np.ndarray:
        seen, hits = self.seen[folds].sum(0), self.hits[folds].sum(0)
        usual = hits.sum() / max(1, seen.sum())
        # Relative to the usual rate, or an unseen trait's value would tell the folds apart.
        return self.traits[rows] @ ((hits / max(usual, 1e-9) + SMOOTHING) / (seen + SMOOTHING))


class _Ridge:
    """A linear model of the labels on the candidates' vectors."""

    def __init__(self, meaning: Meaning, labels: Labels) -> None:
        self.meaning = meaning
        size = meaning.basis.shape[1]
        self.products = np.zeros((FOLDS, size + 3, size + 3))
        for fold in range(FOLDS):
            for rows in blocks(np.flatnonzero(labels.known & (labels.fold == fold))):
                columns = [
                    meaning.vectors(rows),
                    np.ones(len(rows)),
                    labels.exact[rows],
                    labels.partial[rows],
                ]
                block = np.column_stack(columns).astype(np.float32)
                self.products[fold] += block.T @ block

    def of(self, rows: np.ndarray, folds: np.ndarray) -> np.ndarray:
        products = self.products[folds].sum(0)
        weights = np.linalg.solve(products[:-2, :-2] + RIDGE * np.eye(len(products) - 2), products[:-2, -2:])
        weights = weights.astype(np.float32)
        return np.concatenate(
            [self.meaning.vectors(block) @ weights[:-1] + weights[-1] for block in blocks(rows)]
        )
