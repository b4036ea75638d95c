"""Stems, and the keys that make different forms of a phrase equal."""

from collections.abc import Callable, Iterable
from functools import cache

from snc_search.text.parsing import pipeline


@cache
def stemmer() -> Callable[[str], str]:
    from nltk.stem import SnowballStemmer

    stem = SnowballStemmer("porter").stem
    return cache(lambda word: stem(word).lower())


def phrase_keys(phrases: Iterable[str]) -> list[str]:
    """Each phrase's stems, joined by spaces."""
    stem = stemmer()
    tokenized = pipeline().tokenizer.pipe(" ".join(phrase.split()) for phrase in phrases)
    return [" ".join([stem(token.text) for token in tokens]) for tokens in tokenized]


def gold_keys(keyphrases: list[tuple[str, ...]]) -> list[list[str]]:
    return [phrase_keys(phrases) for phrases in keyphrases]
