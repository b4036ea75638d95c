"""The keys of the selection `top`: stems, with hyphens opened and acronyms read as their long forms."""

from collections.abc import Callable

from snc_search.extraction.phrases.acronyms import HYPHENS, could_be_acronym, definitions, with_long_forms
from snc_search.text.arrays import Column
from snc_search.text.stemming import stemmer
from snc_search.text.text import Text


def with_variants_joined(text: Text) -> Text:
    """Read "land-use" as "land use", and an acronym that the texts define as its long form."""
    return text.rekeyed(_with_variants_joined)


def stems_of_parts(word: str, stem: Callable[[str], str]) -> str:
    parts = HYPHENS.split(word)
    return " ".join(map(stem, parts if all(parts) else [word]))


def restemmed(text: Text, stem: Callable[[str], str]) -> Text:
    """Under another stemmer, which gets each part of a hyphenated word."""
    stems = Column.of(stems_of_parts(word, stem) for word in text.words.values)
    return text.reread(stems=stems[text.words.codes])


def _with_variants_joined(text: Text) -> Text:
    opened = restemmed(text, stemmer(text.language))
    shorts, defined = definitions(opened, could_be_acronym)
    return with_long_forms(opened, shorts, defined, opened.key_strings(defined))
