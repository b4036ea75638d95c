"""The phrases that the models get to rank."""

from dataclasses import dataclass

import numpy as np

from snc_search.extraction.candidates import (
    CONTENT,
    NOUNS,
    Candidates,
    inverse_document_frequency,
    is_word,
    placed_keys,
    places_within,
    pooled,
    windows,
)
from snc_search.text.arrays import Spans, index_in
from snc_search.text.text import Text


@dataclass(frozen=True, eq=False)
class Shortlist:
    """The plausible candidates of each document, and everywhere that they occur.

    Attributes:
        plausibility: A guess at each candidate's worth that needs no gold.
        owner: Each occurrence's candidate.
    """

    candidates: Candidates
    idf: np.ndarray
    plausibility: np.ndarray
    occurrences: Spans
    owner: np.ndarray

    def mean(self, per_occurrence: np.ndarray) -> np.ndarray:
        """Average a value over each candidate's occurrences."""
        return np.bincount(self.owner, per_occurrence, len(self.candidates)) / self.candidates.count


def shortlist(text: Text, longest: int, most: int) -> Shortlist:
    """Keep at most `most` candidates of each document, which bounds the work on full papers."""
    spans = _phrase_like(text, longest)
    found = pooled(text, spans)
    owner = find(text, found, spans)
    idf = inverse_document_frequency(text, found)
    whole = np.bincount(owner, ~continues_left(text, spans) & ~continues_right(text, spans), len(found))
    # Frequent, self-standing, rare elsewhere, longer than a word, ending in a noun, and early.
    plausibility = (
        (found.count + 2 * whole)
        * (1 + idf)
        * np.where(found.length > 1, 2, 1)
        * np.where(text.pos.isin(NOUNS)[found.end - 1], 2, 1)
        / np.sqrt(100 + text.offset[found.start])
    )
    kept = places_by(plausibility, found.document) < most
    stays = kept[owner]
    return Shortlist(found[kept], idf[kept], plausibility[kept], spans[stays], (np.cumsum(kept) - 1)[owner[stays]])


def _phrase_like(text: Text, longest: int) -> Spans:
    """Words, runs that end in a noun or a gerund, and those with one linking word, as in "theory of mind"."""
    word = is_word(text)
    linking = text.words.isin(["of", "and", "/"]) | (text.is_stop & text.pos.isin(CONTENT))
    spans = windows(text, word | linking, longest)
    first, last = spans.start, spans.end - 1
    head = text.pos.isin(NOUNS) | text.tags.isin(["VBG", "CD"])
    links = spans.total(~word)
    finite_verbs = spans.total(text.tags.isin(["VBZ", "VBP", "VBD"]))
    opens = word | text.pos.isin(CONTENT)
    whole = ~continues_left(text, spans) & ~continues_right(text, spans)
    phrase = head[last] & ((links == 0) | ((links == 1) & whole)) & ((finite_verbs == 0) | (spans.length == 2))
    return spans[opens[first] & word[last] & ((spans.length == 1) | phrase)]


def continues_left(text: Text, spans: Spans) -> np.ndarray:
    """Whether a noun or an adjective comes just before each span."""
    return (np.roll(text.pos.isin(CONTENT) & is_word(text), 1) & ~text.opens_sentence)[spans.start]


def continues_right(text: Text, spans: Spans) -> np.ndarray:
    """Whether a noun comes just after each span."""
    return np.roll(text.pos.isin(NOUNS) & is_word(text) & ~text.opens_sentence, -1)[spans.end - 1]


def find(text: Text, table: Spans, spans: Spans) -> np.ndarray:
    """The entry of the table with each span's key and document, or -1."""
    return index_in(placed_keys(text, table), placed_keys(text, spans))


def places_by(scores: np.ndarray, document: np.ndarray) -> np.ndarray:
    """Each score's place in its document, from 0. The entries come in document order."""
    places = np.empty(len(scores), int)
    places[np.lexsort((-scores, document))] = places_within(np.bincount(document))
    return places


def tokens_of(spans: Spans) -> tuple[np.ndarray, np.ndarray]:
    """The tokens of all spans, end to end, and the span of each."""
    span = np.repeat(np.arange(len(spans)), spans.length)
    return spans.start[span] + places_within(spans.length), span
