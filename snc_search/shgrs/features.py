"""Each sentence's main features (subject, verb, object) and their attributes."""

from dataclasses import dataclass

import numpy as np

from snc_search.shgrs.lexicon import Lexicon
from snc_search.text.arrays import Column
from snc_search.text.text import Text

ROLES = ("", "subject", "verb", "object", "attribute")
SUBJECT, VERB, OBJECT, ATTRIBUTE = range(1, 5)
WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
UNINFLECTED = ("NN", "NNP", "VB", "VBP", "JJ", "RB")


@dataclass(frozen=True, eq=False)
class Features:
    """For each token: its index in ROLES and, for an attribute, the main feature that it belongs to or -1."""

    role: np.ndarray
    owner: np.ndarray

    @property
    def is_main(self) -> np.ndarray:
        return (self.role > 0) & (self.role < ATTRIBUTE)

    @property
    def score(self) -> np.ndarray:
        """The number of each token's attributes."""
        return np.bincount(self.owner[self.owner >= 0], minlength=len(self.owner))


def features_of(text: Text) -> Features:
    tokens = np.arange(len(text.sentence))
    head, is_conjunct = tokens + text.to_head, text.relations.isin(["conj"])
    first_conjunct = _climb(np.where(is_conjunct, head, tokens))
    by_agent = text.relations.isin(["pobj"]) & text.relations.isin(["agent"])[head]
    subject = (text.relations.isin(["nsubj", "nsubjpass"]) | by_agent)[first_conjunct]
    target = text.relations.isin(["dobj", "dative", "attr"])[first_conjunct]
    clause = text.pos.isin(["VERB"]) & text.relations.isin(["conj", "ccomp", "xcomp", "advcl", "relcl"])
    content = text.pos.isin(WORDNET_POS) & ~text.is_stop & text.words.map(lambda word: any(map(str.isalpha, word)))
    role = content * np.select(
        [clause | text.relations.isin(["ROOT"]), subject, target], [VERB, SUBJECT, OBJECT], ATTRIBUTE
    )

    is_main = (role > 0) & (role < ATTRIBUTE)
    ancestor = _climb(np.where(is_main, tokens, head))
    owner = np.where(is_main[ancestor], ancestor, _nearest(text, is_main))
    return Features(role, np.where(role == ATTRIBUTE, owner, -1))


def _climb(parent: np.ndarray) -> np.ndarray:
    """Follow each token's pointer to one that points at itself."""
    while not np.array_equal(further := parent[parent], parent):
        parent = further
    return parent


def _nearest(text: Text, marked: np.ndarray) -> np.ndarray:
    """The nearest marked token in each token's sentence, or -1."""
    places, tokens = np.flatnonzero(marked), np.arange(len(marked))
    if not len(places):
        return np.full(len(marked), -1)
    sides = places[np.clip(places.searchsorted(tokens) + np.array([[-1], [0]]), 0, len(places) - 1)]
    distance = np.where(text.sentence[sides] == text.sentence, np.abs(sides - tokens), len(marked))
    return np.where(distance.min(0) < len(marked), sides[distance.argmin(0), tokens], -1)


def entries_of(text: Text, lexicon: Lexicon, tokens: np.ndarray) -> Column:
    """Each of these content tokens as its lemma and part of speech, like "dog n"."""
    inflected = ~text.tags.isin(UNINFLECTED)[tokens]
    kinds = np.column_stack([text.words.codes[tokens], text.pos.codes[tokens], inflected])
    _, first, kind = np.unique(kinds @ [2 * len(text.pos.values), 2, 1], return_index=True, return_inverse=True)

    def entry(word: int, tag: int, is_inflected: int) -> str:
        written, pos = text.words.values[word].lower(), WORDNET_POS[text.pos.values[tag]]
        forms = lexicon.base_forms(written, pos) or [written]
        return f"{forms[1] if is_inflected and forms[0] == written and len(forms) > 1 else forms[0]} {pos}"

    distinct = Column.of(entry(*each) for each in kinds[first].tolist())
    return Column(distinct.values, distinct.codes[kind])
