"""Phrases that are not worth a vertex."""

import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np

from snc_search.corpus.languages import ADJECTIVES_FOLLOW
from snc_search.extraction.candidates import NOUNS
from snc_search.text.arrays import Spans
from snc_search.text.text import Text

WORDS = tomllib.loads((Path(__file__).parent / "generic_words.toml").read_text(encoding="utf-8"))


def is_generic(text: Text, spans: Spans) -> np.ndarray:
    """Citation debris, symbols, bare numbers, and the words that every paper uses."""
    debris, empty, generic = text.per_token(_kinds).T
    alone = (spans.length == 1) & generic[spans.start]
    return (spans.total(debris) > 0) | (spans.total(~empty) == 0) | alone


def names_a_thing(text: Text, spans: Spans) -> np.ndarray:
    """The phrase's head is a noun, as far as the tags can tell."""
    nouns = text.pos.isin(NOUNS) | (not text.tagged)
    return nouns[spans.end - 1] | (nouns[spans.start] & (text.language in ADJECTIVES_FOLLOW))


def is_cut_short(text: Text, spans: Spans) -> np.ndarray:
    """A phrase of several words that a noun carries on, as "local energy" in "local energy market"."""
    carries_on = np.append(text.pos.isin(NOUNS) & ~text.opens_sentence, False)
    return carries_on[spans.end] & (spans.length > 1)


def _kinds(text: Text) -> np.ndarray:
    """For each token: whether it is debris, an empty word, and generic by itself."""

    def listed(words: str, plurals: bool = False) -> np.ndarray:
        # Not by stem, which would take "timing" for "time". A short word in capitals is an acronym.
        forms = set(words.split())
        if plurals:
            forms |= {form for word in forms for form in (f"{word}s", f"{word}es", f"{word[:-1]}ies")}
        return text.words.map(lambda word: word.lower() in forms and not (word.isupper() and len(word) < 4))

    symbol = text.words.map(lambda word: not any(map(str.isalnum, word)) and word not in "-–/&")
    wordless = text.words.map(lambda word: sum(map(str.isalpha, word)) < 2)
    empty = listed(WORDS["filler"], plurals=True) | listed(WORDS["modifiers"]) | wordless | text.is_stop
    empty |= listed(WORDS["languages"].get(text.language, ""))
    return np.column_stack([listed(WORDS["anywhere"]) | symbol, empty, listed(WORDS["alone"], plurals=True)])


def trimmed[S: Spans](text: Text, spans: S) -> S:
    """Without "Mr" or "various" before a phrase, or "techniques" after it."""
    leading, trailing = text.per_token(_needless).T
    for _ in range(2):
        cut = (spans.length > 1) & leading[spans.start]
        spans = replace(spans, start=spans.start + cut, length=spans.length - cut)
    return replace(spans, length=spans.length - ((spans.length > 1) & trailing[spans.end - 1]))


def _needless(text: Text) -> np.ndarray:
    leading, trailing = WORDS["leading"].split(), WORDS["trailing"].split()
    closes = text.words.map(lambda word: word.lower() in trailing) & np.roll(
        text.pos.isin(NOUNS) | text.tags.isin(["VBG"]), 1
    )
    return np.column_stack([text.words.map(lambda word: word.lower() in leading or word == "new"), closes])
