"""Mentions within hyphenated words."""

import numpy as np

from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.text.arrays import Column
from snc_search.text.phrase_keys import Mentions
from snc_search.text.text import Text


def all_mentions(text: Text, keys: list[str]) -> Mentions:
    """In reading order, and within hyphenated words too: "blockchain-based" mentions blockchain."""
    is_compound = text.per_token(_is_compound)
    ending, starting = (occurrences(text.rekeyed(cut), keys) for cut in (_without_last_parts, _without_first_parts))
    ending = ending[is_compound[ending.end - 1] & (ending.total(is_compound) == 1)]
    starting = starting[is_compound[starting.start] & (starting.total(is_compound) == 1)]
    found = Mentions.joined([occurrences(text, keys), ending, starting])
    found = found[np.lexsort((found.phrase, found.place_code))]
    return found[(np.diff(found.place_code, prepend=-1) != 0) | (np.diff(found.phrase, prepend=-1) != 0)]


def _is_compound(text: Text) -> np.ndarray:
    return text.words.map(lambda word: "-" in word and " " not in word) & (text.stem_counts > 1)


def _without_last_parts(text: Text) -> Text:
    return _with_compounds_cut(text, [stem.rsplit(" ", 1)[0] for stem in text.stems.values])


def _without_first_parts(text: Text) -> Text:
    return _with_compounds_cut(text, [stem.split(" ", 1)[-1] for stem in text.stems.values])


def _with_compounds_cut(text: Text, cut: list[str]) -> Text:
    codes = text.stems.codes + len(cut) * text.per_token(_is_compound)
    return text.reread(stems=Column.of([*text.stems.values, *cut])[codes])
