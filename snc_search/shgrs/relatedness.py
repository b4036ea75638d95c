"""MFsSR: how related two words, phrases or sentences are, from 0 to 1."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from snc_search.shgrs.direct import UNKNOWN, direct
from snc_search.shgrs.features import entries_of, features_of
from snc_search.shgrs.lexicon import Lexicon
from snc_search.text.text import Text

DIRECT_SHARE = 0.7
SENSES = 3
WEAKEST_MATCH = 0.5
PARAPHRASE = 0.7

Word = tuple[str, list[int]]  # as written, and its senses


@dataclass(frozen=True)
class Phrase:
    head: Word
    attributes: list[Word]


class Mfssr:
    """MFsSR = λ × direct + (1 − λ) × indirect, for the best pair of senses, nouns preferred.

    Args:
        share: λ.
        local: Count information content within the two texts alone, as the paper does.
    """

    def __init__(self, lexicon: Lexicon, share: float = DIRECT_SHARE, local: bool = False) -> None:
        self.lexicon, self._share, self._local = lexicon, share, local
        self.phrase, self._defined_by = cache(self._phrase), cache(self._definition)

    def phrases(self, one: str, other: str) -> float:
        if one.lower().split() == other.lower().split():
            return 1.0
        a, b = self.phrase(one), self.phrase(other)
        senses = [a.head[1], b.head[1]]
        nouns = [[sense for sense in each if self.lexicon.part_of_speech[sense] == 0] for each in senses]
        rows, columns = (each or [UNKNOWN] for each in (nouns if all(nouns) else senses))
        mine, theirs = (
            [phrase.attributes or self._defined_by(sense) for sense in each]
            for phrase, each in ((a, rows), (b, columns))
        )
        lexicon = self._scope([*senses, *(word[1] for words in mine + theirs for word in words)])
        closeness = np.maximum(direct(lexicon, rows, columns), a.head[0] == b.head[0])
        return float((self._share * closeness + (1 - self._share) * indirect(lexicon, mine, theirs)).max())

    def sentences(self, one: list[Word], other: list[Word]) -> float:
        lexicon = self._scope([senses for _, senses in one + other])
        return float(indirect(lexicon, [one], [other], WEAKEST_MATCH)[0, 0]) if one and other else 0.0

    def content_words(self, text: Text) -> list[list[Word]]:
        """Each document's distinct content words, with three senses each, and its numbers."""
        tokens = np.flatnonzero(features_of(text).role)
        entries = entries_of(text, self.lexicon, tokens)
        words = [(entry[:-2], self.lexicon.senses.get(entry, [])[:SENSES]) for entry in entries.values]
        found: list[dict[str, list[int]]] = [{} for _ in text.documents]
        for document, code in zip(text.document[tokens], entries.codes, strict=True):
            found[document].setdefault(*words[code])
        for token in np.flatnonzero(text.pos.isin(["NUM"])):
            found[text.document[token]].setdefault(text.words.values[text.words.codes[token]].lower(), [])
        return [list(each.items()) for each in found]

    def _scope(self, senses: list[list[int]]) -> Lexicon:
        return self.lexicon.within(sense for each in senses for sense in each) if self._local else self.lexicon

    def _phrase(self, written: str) -> Phrase:
        """Looked up whole, or else by its head, the other words being its attributes."""
        words = re.findall(r"\w+(?:'\w+)?", written.lower())
        for whole in (written.strip(), " ".join(words), "".join(words)):
            if senses := self.lexicon.senses_of(whole):
                return Phrase((whole.lower(), senses), [])
        place = next((i for i, word in enumerate(words) if i and word in ("of", "for", "in", "on")), len(words)) - 1
        head = words[place] if words else written
        return Phrase((head, self.lexicon.senses_of(head)), self._first_senses(words[:place] + words[place + 1 :]))

    def _definition(self, sense: int) -> list[Word]:
        """What stands in for attributes: the synset itself, and the words that define it."""
        words = re.findall(r"[a-z]+", self.lexicon.definitions[sense].lower()) if sense != UNKNOWN else []
        return [("", [sense]), *(word for word in self._first_senses(words) if word[1])]

    def _first_senses(self, words: list[str]) -> list[Word]:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return [(word, self.lexicon.senses_of(word)[:1]) for word in words if word not in ENGLISH_STOP_WORDS]


def indirect(
    lexicon: Lexicon, rows: Sequence[list[Word]], columns: Sequence[list[Word]], floor: float = 0.0
) -> np.ndarray:
    """For each pair of word sets: each word's best match in the other set, averaged, in both directions."""

    def flatten(sets: Sequence[list[Word]]) -> tuple[np.ndarray, list[int], np.ndarray, np.ndarray]:
        words = [(written, senses or [UNKNOWN]) for each in sets for written, senses in each]
        sense_starts = np.cumsum([0, *(len(senses) for _, senses in words)])[:-1]
        senses = [sense for _, each in words for sense in each]
        return np.array([written for written, _ in words]), senses, sense_starts, np.cumsum([0, *map(len, sets)])

    (mine, a, a_words, a_sets), (theirs, b, b_words, b_sets) = flatten(rows), flatten(columns)
    matches = np.maximum.reduceat(np.maximum.reduceat(direct(lexicon, a, b, floor), a_words), b_words, axis=1)
    matches[(mine[:, None] == theirs) & (theirs != "")] = 1

    def one_way(matches: np.ndarray, own: np.ndarray, other: np.ndarray) -> np.ndarray:
        return np.add.reduceat(np.maximum.reduceat(matches, other[:-1], axis=1), own[:-1]) / np.diff(own)[:, None]

    return (one_way(matches, a_sets, b_sets) + one_way(matches.T, b_sets, a_sets).T) / 2
