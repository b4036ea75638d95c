"""The phrases that could become vertices, with every document that mentions them."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

from snc_search.extraction.phrases.acronyms import could_be_acronym, definitions
from snc_search.extraction.phrases.generic_words import WORDS, is_generic, names_a_thing, trimmed
from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.extraction.phrases.synonyms import likely_synonyms
from snc_search.extraction.ranking import Ranking, rekeyed
from snc_search.extraction.selection.nesting import lies_inside
from snc_search.text.arrays import Spans, index_in
from snc_search.text.phrase_keys import DROPPED, Mentions, hash_key, hash_keys
from snc_search.text.text import Text

USUALLY = 0.7
NOUN_SHARE = 0.25  # a tagger takes a word such as "intercropping" for a verb as often as not


@dataclass(frozen=True, eq=False)
class CandidatePhrases:
    """The most voted for come first.

    Attributes:
        votes: Documents × phrases: 1 where a phrase is among a document's best.
        mentions: Likewise, where it occurs at all.
        meaning: Likely synonyms have the same number.
        stands_alone: Whether it is usually a noun phrase of its own, and no adjective, unit or part of a longer one.
    """

    keys: list[str]
    votes: csc_array
    mentions: csc_array
    stands_alone: np.ndarray
    meaning: np.ndarray

    @property
    def keyness(self) -> np.ndarray:
        """How often a phrase is among the best of a document that mentions it, starting from three where it is not."""
        return self.votes.sum(0) / (self.mentions.sum(0) + 3)


def candidate_phrases(text: Text, ranking: Ranking, best: int, most: int) -> CandidatePhrases:
    """At most `most` phrases that recur, and are not generic."""
    voted = rekeyed(text, trimmed(text, ranking[ranking.place < best]))
    is_users = np.isin(voted.key, hash_keys(filter(None, text.merges.keys)))
    voted = voted[is_users | (~is_generic(text, voted) & (voted.key != hash_key(DROPPED)))]
    _, first, votes = np.unique(voted.key, return_index=True, return_counts=True)
    keys = text.key_strings(voted[first[np.argsort(-votes, kind="stable")[:most]]])

    found = occurrences(text, keys)
    mentions = _table(text.document[found.start], found.phrase, len(text.documents), len(keys))
    longer = Spans.joined([found[(mentions.sum(0) > 1)[found.phrase]], _long_forms(text)])
    stands_alone = _stands_alone(text, found, longer, len(keys)) & ~np.isin(keys, WORDS["chatter"].split())
    stands_alone |= np.isin(keys, text.merges.keys)
    meaning = np.arange(len(keys))
    for first_phrase, synonym in sorted(likely_synonyms(text, keys, found)):
        meaning[synonym] = meaning[first_phrase]
    kept = np.flatnonzero(mentions.sum(0) > 1)

    column = index_in(hash_keys(keys), voted.key)
    ballots = _table(voted.document[column >= 0], column[column >= 0], *mentions.shape)
    return CandidatePhrases(
        [keys[each] for each in kept], ballots[:, kept], mentions[:, kept], stands_alone[kept], meaning[kept]
    )


def _stands_alone(text: Text, found: Mentions, longer: Spans, phrases: int) -> np.ndarray:
    def share(holds: np.ndarray) -> np.ndarray:
        return np.bincount(found.phrase, holds, phrases) / np.bincount(found.phrase, minlength=phrases)

    adjective, finite_verb, after_number = text.per_token(_word_classes).T
    return (
        (share(names_a_thing(text, found)) > np.maximum(NOUN_SHARE, share(adjective[found.end - 1])))
        & (share(lies_inside(found, longer, len(text.sentence))) < USUALLY)
        & (share(found.total(finite_verb) > 0) < 0.5)
        & (share(after_number[found.start]) < USUALLY)  # a unit, or a table's heading
    )


def _long_forms(text: Text) -> Spans:
    """An acronym's long form may be too long for a candidate, as an institution's name is."""
    lengths = text.per_token(_long_form_lengths)
    return Spans(starts := np.flatnonzero(lengths), lengths[starts])


def _long_form_lengths(text: Text) -> np.ndarray:
    found = occurrences(text, sorted(set(text.key_strings(definitions(text, could_be_acronym)[1]))))
    lengths = np.zeros(len(text.sentence), np.int16)
    np.maximum.at(lengths, found.start, found.length)
    return lengths


def _word_classes(text: Text) -> np.ndarray:
    after_number = np.roll(text.words.map(lambda word: word[-1].isdigit()), 1)
    return np.column_stack([text.pos.isin(["ADJ"]), text.tags.isin(["VBZ", "VBD"]), after_number])


def _table(rows: np.ndarray, columns: np.ndarray, documents: int, phrases: int) -> csc_array:
    return csc_array((np.ones(len(rows), bool), (rows, columns)), (documents, phrases)).astype(np.float32)
