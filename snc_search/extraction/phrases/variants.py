"""Different ways of writing one phrase: acronyms and hyphens."""

import re
from collections import Counter, defaultdict

import numpy as np

from snc_search.text.arrays import Column
from snc_search.text.stemming import stemmer
from snc_search.text.text import Text

HYPHENS = re.compile("[-‐‑–]")
USUAL_SHARE = 2 / 3


def with_variants_joined(text: Text) -> Text:
    """Read "land-use" as "land use", and an acronym that the texts define as its long form.

    A document's own definition holds there. Elsewhere an acronym joins a long form only if most definitions
    agree on it.
    """
    return text.restemmed(_joined_stems)


def is_acronym(text: Text) -> np.ndarray:
    """The tokens that are read as their long forms."""
    return text.per_token(_long_forms).codes > 0


def _joined_stems(text: Text) -> Column:
    long_forms = text.per_token(_long_forms)
    stems = Column.of([*(stems_of_parts(word, text.language) for word in text.words.values), *long_forms.values])
    return stems[np.where(long_forms.codes > 0, len(text.words.values) + long_forms.codes, text.words.codes)]


def _long_forms(text: Text) -> Column:
    """The key of each token's long form. The first value is empty, for those that have none."""
    numbers, codes, defined = {"": 0}, np.zeros(len(text.sentence), np.int32), _definitions(text)
    for token in np.flatnonzero(text.words.map(lambda word: word.removesuffix("s") in defined)).tolist():
        by_document, usual = defined[text.words.values[text.words.codes[token]].removesuffix("s")]
        codes[token] = numbers.setdefault(by_document.get(text.document[token], usual), len(numbers))
    return Column(list(numbers), codes)


def stems_of_parts(word: str, language: str) -> str:
    """The stems of a word's parts."""
    parts = HYPHENS.split(word)
    return " ".join(map(stemmer(language), parts if all(parts) else [word]))


def _definitions(text: Text) -> dict[str, tuple[dict[int, str], str]]:
    """For each acronym in brackets: its long form's key in each document, and the usual one."""
    bracketed = (
        text.words.map(_could_be_acronym) & np.roll(text.words.isin("("), 1) & np.roll(text.words.isin("),;"), -1)
    )
    found: dict[str, dict[int, str]] = defaultdict(dict)
    for token in np.flatnonzero(bracketed).tolist():
        acronym = text.words.values[text.words.codes[token]].removesuffix("s")
        first = max(text.sentence.searchsorted(text.sentence[token]), token - 1 - 2 * len(acronym))
        before = [text.words.values[code] for code in text.words.codes[first : max(0, token - 1)]]
        if words := long_form(acronym, before):
            found[acronym].setdefault(
                int(text.document[token]), " ".join(stems_of_parts(word, text.language) for word in words)
            )
    return {acronym: (forms, _usual(list(forms.values()))) for acronym, forms in found.items()}


def _usual(forms: list[str]) -> str:
    form, count = Counter(forms).most_common(1)[0]
    return form if count >= USUAL_SHARE * len(forms) else ""


def _could_be_acronym(word: str) -> bool:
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
