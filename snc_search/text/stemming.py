"""Stems, and the keys that make different forms of a phrase equal."""

from collections.abc import Callable, Iterable
from functools import cache

from snc_search.corpus.languages import LANGUAGES
from snc_search.optional_imports import import_alone
from snc_search.text.language import ENGLISH, Language
from snc_search.text.parsing import pipeline


@cache
def stemmer(code: str, revised: bool = False) -> Callable[[str], str]:
    """Scores use Porter's first algorithm, as the paper does. The `revised` tells "communication" from "community"."""
    stem = import_alone("nltk.stem").SnowballStemmer("porter" if code == "en" and not revised else LANGUAGES[code]).stem
    return cache(lambda word: " ".join((stem(part) or part).lower() for part in word.split(" ")))  # as in "EE. UU."


def phrase_keys(phrases: Iterable[str], language: Language = ENGLISH) -> list[str]:
    """Each phrase's stems, joined by spaces."""
    stem = stemmer(language.code)
    tokenized = pipeline(language).tokenizer.pipe(" ".join(phrase.split()) for phrase in phrases)
    return [" ".join([stem(token.text) for token in tokens]) for tokens in tokenized]


def gold_keys(keyphrases: list[tuple[str, ...]], language: Language = ENGLISH) -> list[list[str]]:
    return [phrase_keys(phrases, language) for phrases in keyphrases]
