"""Where chosen phrases occur in the corpus, and what to call them."""

from collections import Counter

import numpy as np

from snc_search.text.text import Spans, Text, hash_key


def occurrences(text: Text, keys: list[str]) -> tuple[Spans, np.ndarray]:
    """Every span within a sentence that has one of the keys, and that key's index."""
    hashes = np.array([hash_key(key) for key in keys], np.uint64)
    tokens = text.opening(key.split()[0] for key in keys)
    lengths = np.arange(max((len(key.split()) for key in keys), default=0)) + 1
    spans = Spans(np.repeat(tokens, len(lengths)), np.tile(lengths, len(tokens)))
    spans = spans[spans.end <= len(text.sentence)]
    spans = spans[text.sentence[spans.start] == text.sentence[spans.end - 1]]
    phrase = index_in(hashes, text.keys(spans))
    return spans[phrase >= 0], phrase[phrase >= 0]


def index_in(table: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each value's index in the table, or -1."""
    if not len(table):
        return np.full(len(values), -1)
    order = np.argsort(table)
    nearest = order[np.minimum(np.searchsorted(table, values, sorter=order), len(table) - 1)]
    return np.where(table[nearest] == values, nearest, -1)


def commonest_forms(text: Text, spans: Spans, phrase: np.ndarray, phrases: int) -> list[str]:
    """The commonest wording of each phrase, in the letter case that it has in running text."""
    written: list[Counter[str]] = [Counter() for _ in range(phrases)]
    for index, surface in zip(phrase.tolist(), text.surfaces(spans), strict=True):
        written[index][surface] += 1
    return [_commonest(forms) for forms in written]


def _commonest(forms: Counter[str]) -> str:
    wordings: Counter[str] = Counter()
    for form, count in forms.items():
        wordings[form.lower()] += count
    wording, count = wordings.most_common(1)[0]
    # Titles and sentence openings capitalise ordinary words, so some lower-case use settles it.
    if forms[wording] * 5 >= count:
        return wording
    return next(form for form, _ in forms.most_common() if form.lower() == wording)
