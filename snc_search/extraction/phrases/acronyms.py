"""Acronyms that the texts define in brackets, read as their long forms."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

import numpy as np

from snc_search.text.arrays import Column
from snc_search.text.phrase_keys import Mentions
from snc_search.text.text import Text

HYPHENS = re.compile("[-‐‑– ]")  # an author's keyword is one token, spaces and all
USUAL_SHARE = 2 / 3


def definitions(text: Text, is_short_form: Callable[[str], bool]) -> tuple[list[str], Mentions]:
    """The short forms that stand in brackets, and the long forms that come before them."""
    words = text.words
    bracketed = words.map(is_short_form) & np.roll(words.isin("("), 1) & np.roll(words.isin("),;"), -1)
    numbers: dict[str, int] = {}
    found = []
    for token in np.flatnonzero(bracketed).tolist():
        short = words.values[words.codes[token]].removesuffix("s")
        first = max(text.sentence.searchsorted(text.sentence[token]), token - 1 - 2 * len(short))
        if long := long_form(short, [words.values[code] for code in words.codes[first : max(0, token - 1)]]):
            found.append((token - 1 - len(long), len(long), numbers.setdefault(short, len(numbers))))
    return list(numbers), Mentions(*np.array(found, int).reshape(-1, 3).T)


def with_long_forms(text: Text, shorts: list[str], defined: Mentions, keys: list[str]) -> Text:
    """Give each short form the stems in `keys`, which has one for each definition.

    A document's own definition holds there. Elsewhere a short form joins a long form only if most definitions agree.
    """
    by_document: dict[str, dict[int, str]] = defaultdict(dict)
    for short, document, key in zip(defined.phrase.tolist(), text.document[defined.start].tolist(), keys, strict=True):
        by_document[shorts[short]].setdefault(document, key)
    usual = {short: _usual(list(forms.values())) for short, forms in by_document.items()}
    numbers, codes = {stem: number for number, stem in enumerate(text.stems.values)}, text.stems.codes.copy()
    # In "P < 0.05" and "20 C", a letter is no phosphorus or carbon.
    is_figure = text.words.map(lambda word: word[0] in "<>=≤≥°-" or word[0].isdigit())
    in_formula = (text.word_length == 1) & (
        np.roll(is_figure, 1) | np.roll(is_figure | text.words.isin(["value", "values"]), -1)
    )
    tokens = np.flatnonzero(text.words.map(lambda word: word.removesuffix("s") in usual) & ~in_formula)
    for token, word, document in np.column_stack([tokens, text.words.codes[tokens], text.document[tokens]]).tolist():
        short = text.words.values[word].removesuffix("s")
        if key := by_document[short].get(document, usual[short]):
            codes[token] = numbers.setdefault(key, len(numbers))
    return text.reread(stems=Column(list(numbers), codes))


def _usual(forms: list[str]) -> str:
    form, count = Counter(forms).most_common(1)[0]
    return form if count >= USUAL_SHARE * len(forms) else ""


def could_be_acronym(word: str) -> bool:
    return 2 <= len(word) <= 10 and word[0].isalpha() and sum(map(str.isupper, word)) >= 2


def long_form(acronym: str, before: list[str]) -> list[str]:
    """The last of these words that spell the acronym: by their initials, or else by letters in order."""
    letters = [letter for letter in acronym.lower() if letter.isalpha()]
    tails = [before[first:] for first in reversed(range(len(before)))]
    tails = [tail for tail in tails if tail[0].lower().startswith(letters[0]) and acronym not in tail]
    tails = [tail for tail in tails if all(word[0].isalnum() for word in tail)]
    for tail in tails:
        initials = iter(part[:1] for word in tail for part in HYPHENS.split(word.lower()))
        if all(letter in initials for letter in letters):
            return tail
    for tail in tails:
        spelling = iter("".join(tail).lower())
        if len(tail) <= len(letters) and all(letter in spelling for letter in letters):
            return tail
    return []
