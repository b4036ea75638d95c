"""Rank candidates by how like the author keywords of other corpora they are."""

from collections.abc import Iterable

import numpy as np

from snc_search.errors import UnsupportedError
from snc_search.extraction.extractors.learned.features import describe
from snc_search.extraction.extractors.learned.novelty import favour_new_words
from snc_search.extraction.extractors.learned.shortlist import Shortlist, shortlist
from snc_search.extraction.extractors.learned.traits import Trait, traits
from snc_search.extraction.extractors.pretrained.weights import Record, shipped
from snc_search.extraction.ranking import Ranking, ranked
from snc_search.text.arrays import blocks
from snc_search.text.text import Text

LONGEST, CANDIDATES = 5, 400


def pretrained(text: Text) -> Ranking:
    """A small network that was trained on the author keywords of public exports from many fields. English only."""
    if text.language != "en":
        raise UnsupportedError("pretrained knows only English")
    listed = shortlist(text, LONGEST, CANDIDATES)
    if not len(listed.candidates):
        return ranked(text, listed.candidates, np.zeros(0))
    worth = predicted_worth(text, listed, describe(text, listed))
    return ranked(text, listed.candidates, favour_new_words(text, listed.candidates, worth))


def predicted_worth(text: Text, listed: Shortlist, described: dict[str, np.ndarray]) -> np.ndarray:
    weights = shipped()
    table = feature_table(described, weights.records, traits(text, listed))
    return np.concatenate([weights.network.predict(table[rows]) for rows in blocks(np.arange(len(table)))])


def feature_table(described: dict[str, np.ndarray], records: list[Record], found: Iterable[Trait]) -> np.ndarray:
    looked_up = (record.of(trait) for record, trait in zip(records, found, strict=True))
    return np.column_stack([*described.values(), *looked_up])
