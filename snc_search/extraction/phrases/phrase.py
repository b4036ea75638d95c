"""A vertex's phrase, with all that is known of it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from snc_search.extraction.matrix import Matrix
from snc_search.extraction.phrases.compounds import all_mentions
from snc_search.extraction.phrases.concepts import by_concept
from snc_search.extraction.phrases.labels import wordings
from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.extraction.phrases.variants import with_variants_joined
from snc_search.text.arrays import Spans
from snc_search.text.text import Text

# The ways in which a selection may key phrases, by the names that `Matrix.keyed_by` takes.
KEYINGS: dict[str, Callable[[Text], Text]] = {
    "stems": lambda text: text,
    "variants": with_variants_joined,
    "concepts": by_concept,
}


@dataclass(frozen=True, eq=False)
class Phrase:
    """One thing that the texts speak of, however they word it.

    Attributes:
        key: Stays the same whatever the phrase is called.
        variants: Its wordings, the commonest first.
        mentions: Every place where it occurs, in reading order.
        documents: The rows that have those.
    """

    key: str
    label: str
    variants: list[str]
    mentions: Spans
    documents: np.ndarray


def phrases_of(text: Text, matrix: Matrix) -> list[Phrase]:
    found = all_mentions(KEYINGS[matrix.keyed_by](text), matrix.keys)
    phrases = []
    for number, (key, label) in enumerate(zip(matrix.keys, matrix.labels, strict=True)):
        own = found[found.phrase == number]
        variants = wordings(text.surfaces(own))
        phrases.append(Phrase(key, label, variants, Spans(own.start, own.length), np.unique(text.document[own.start])))
    return phrases


def holders_of(text: Text, matrix: Matrix) -> tuple[np.ndarray, ...]:
    """For each phrase, the documents that mention it."""
    found = all_mentions(KEYINGS[matrix.keyed_by](text), matrix.keys)
    pairs = np.unique(found.phrase * len(text.documents) + text.document[found.start])
    phrase, document = np.divmod(pairs, len(text.documents))
    return tuple(np.split(document, phrase.searchsorted(np.arange(1, len(matrix.keys)))))


def concept_keys(text: Text, matrix: Matrix) -> list[str]:
    """The key that each of a matrix's phrases has under `by_concept`, going by its first mention."""
    found = occurrences(KEYINGS[matrix.keyed_by](text), matrix.keys)
    return by_concept(text).key_strings(found[np.unique(found.phrase, return_index=True)[1]])
