"""The map's phrases and the other key phrases of the corpus, for tests that look beyond the map."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array, hstack

from snc_search.extraction.matrix import Matrix
from snc_search.extraction.phrases.concepts import by_concept
from snc_search.extraction.phrases.labels import usual_names
from snc_search.extraction.phrases.phrase import concept_keys
from snc_search.extraction.ranking import Ranking
from snc_search.extraction.selection.candidate_phrases import candidate_phrases
from snc_search.text.text import Text

VOTES, MOST_PHRASES = 10, 2_000
FEWEST_DOCUMENTS = 5
LEAST_KEYNESS = 0.25  # below this, a word that rises is a fashion of style


@dataclass(frozen=True, eq=False)
class PhrasePool:
    """The map's phrases come first. `mentions` is documents × phrases."""

    text: Text
    keys: list[str]
    mentions: csc_array
    labels: dict[str, str]

    @classmethod
    def of(cls, text: Text, ranking: Ranking, matrix: Matrix, labels: dict[str, str]) -> PhrasePool:
        on_map, concepts = concept_keys(text, matrix), by_concept(text)
        found = candidate_phrases(concepts, ranking, VOTES, MOST_PHRASES)
        counts = found.mentions.sum(0)
        is_key = found.stands_alone & (counts >= FEWEST_DOCUMENTS) & (found.votes.sum(0) >= LEAST_KEYNESS * counts)
        others = np.flatnonzero(is_key & ~np.isin(found.keys, on_map))
        mentions = hstack([matrix.mentions(), found.mentions[:, others]], "csc")
        keys = [*on_map, *(found.keys[each] for each in others)]
        return cls(concepts, keys, mentions, labels | dict(zip(on_map, matrix.labels, strict=True)))

    def names(self, phrases: np.ndarray) -> list[str]:
        keys = [self.keys[each] for each in phrases]
        labels = dict(self.labels)
        if unnamed := sorted(set(keys) - set(labels)):
            labels.update(zip(unnamed, usual_names(self.text, unnamed), strict=True))
        return [labels[key] for key in keys]
