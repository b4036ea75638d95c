"""Pairs of phrases that may be one thing, though not surely enough to join them unasked."""

from collections import Counter

import numpy as np

from snc_search.text.arrays import index_in
from snc_search.text.phrase_keys import Mentions
from snc_search.text.stemming import stemmer
from snc_search.text.text import Text

Pairs = dict[tuple[int, int], str]  # the lower number first, each with its reason


def likely_synonyms(text: Text, keys: list[str], found: Mentions) -> Pairs:
    """`found` has the keys' occurrences."""
    return _same_stems(text, keys) | _initials(text, keys, found) | _in_brackets(text, found)


def _same_stems(text: Text, keys: list[str]) -> Pairs:
    firsts: dict[tuple[str, ...], int] = {}
    stem = stemmer(text.language, revised=True)
    stems = [tuple(map(stem, key.split())) for key in keys]
    pairs = ((firsts.setdefault(each, number), number) for number, each in enumerate(stems))
    return {(first, second): "the same word stems" for first, second in pairs if first != second}


def _initials(text: Text, keys: list[str], found: Mentions) -> Pairs:
    """An acronym that no text defines, such as "AI", with the first phrase that spells it."""
    spelled: dict[str, int] = {}
    for number, key in enumerate(keys):
        spelled.setdefault("".join(word[0] for word in key.split()) if " " in key else "", number)
    first = found[np.unique(found.phrase, return_index=True)[1]]
    acronyms = (
        number for number, word in zip(first.phrase.tolist(), text.surfaces(first), strict=True) if word.isupper()
    )
    pairs = ((number, spelled[keys[number]]) for number in acronyms if keys[number] in spelled)
    return {(min(pair), max(pair)): "the other's initials" for pair in pairs}


def _in_brackets(text: Text, found: Mentions) -> Pairs:
    """As in "maize (Zea mays L.)" and "corn (Zea mays L.)": much of one phrase's use is in brackets after others."""
    bracketed = found[text.per_token(_follows_bracket)[found.start]]
    longest_first = found[np.argsort(-found.length, kind="stable")]
    longest = longest_first[np.unique(longest_first.end, return_index=True)[1]]
    before = index_in(longest.end, bracketed.start - 1)
    outer, inner = longest.phrase[before[before >= 0]].tolist(), bracketed.phrase[before >= 0].tolist()
    uses, pairs = np.bincount(found.phrase), Counter(zip(outer, inner, strict=True))
    names: dict[int, list[int]] = {}
    for (name, gloss), count in pairs.items():
        if name != gloss and count >= max(2, uses[gloss] / 6):
            names.setdefault(gloss, [gloss]).append(name)
    reasons: Pairs = {}
    for gloss, group in names.items():
        first, *others = sorted(group)
        for other in others:
            is_gloss = gloss in (first, other)
            reasons[first, other] = "given in brackets after the other" if is_gloss else "the same name in brackets"
    return reasons


def _follows_bracket(text: Text) -> np.ndarray:
    return np.roll(text.words.isin(["(", "["]), 1)
