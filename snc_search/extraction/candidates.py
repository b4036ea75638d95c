"""Candidate phrases: finding spans, and pooling those of one document that share a key."""

import re
from dataclasses import dataclass

import numpy as np

from snc_search.corpus.languages import ADJECTIVES_FOLLOW
from snc_search.text.arrays import Spans
from snc_search.text.text import Text

NOUNS = ("NOUN", "PROPN")
CONTENT = (*NOUNS, "ADJ")


@dataclass(frozen=True, eq=False)
class Candidates(Spans):
    """One entry for each key in each document, placed at its first occurrence, in reading order."""

    document: np.ndarray
    key: np.ndarray
    count: np.ndarray


def pooled(text: Text, spans: Spans) -> Candidates:
    """Pool spans that come in reading order."""
    keys, documents = text.keys(spans), text.document[spans.start]
    _, first, counts = np.unique(in_document(keys, documents), return_index=True, return_counts=True)
    order = np.argsort(first)
    first = first[order]
    return Candidates(spans.start[first], spans.length[first], documents[first], keys[first], counts[order])


def in_document(keys: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """One number for each pair of key and document."""
    return keys + documents.astype(np.uint64)


def placed_keys(text: Text, spans: Spans) -> np.ndarray:
    """One number for each span's key and document."""
    return in_document(text.keys(spans), text.document[spans.start])


def runs(text: Text, member: np.ndarray) -> Spans:
    """The longest runs of member tokens within sentences."""
    continues = member & np.roll(member, 1) & ~text.opens_sentence
    start = np.flatnonzero(member & ~continues)
    last = np.flatnonzero(member & ~np.roll(continues, -1))
    return Spans(start, last - start + 1)


def windows(text: Text, member: np.ndarray, longest: int) -> Spans:
    """Every run of up to `longest` member tokens within a sentence, in reading order, shorter first."""
    whole = runs(text, member)
    tokens = np.flatnonzero(member)
    room = np.minimum(np.repeat(whole.end, whole.length) - tokens, longest)
    return Spans(np.repeat(tokens, room), places_within(room) + 1)


def places_within(sizes: np.ndarray) -> np.ndarray:
    """Count from 0 within each of consecutive groups: sizes 2, 3 give 0, 1, 0, 1, 2."""
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)


def greatest(values: np.ndarray, group: np.ndarray, groups: int) -> np.ndarray:
    """The greatest value in each group, and at least 0."""
    result = np.zeros(groups, values.dtype)
    np.maximum.at(result, group, values)
    return result


def matches(text: Text, pattern: bytes, **classes: np.ndarray) -> Spans:
    """Match a regular expression within sentences, each token being the letter of its class."""
    letters = np.full(len(text.sentence), ord("."), np.uint8)
    for letter, member in classes.items():
        letters[member] = ord(letter)
    opens = np.flatnonzero(text.opens_sentence)
    found = re.finditer(pattern, np.insert(letters, opens, ord(" ")).tobytes())
    start, end = np.array([match.span() for match in found], int).reshape(-1, 2).T
    separators = np.searchsorted(opens + np.arange(len(opens)), start)
    return Spans(start - separators, end - start)


def noun_phrases(text: Text) -> Spans:
    """Adjectives, then nouns, and more adjectives in a language that puts them there."""
    pattern = b"a*n+a*" if text.language in ADJECTIVES_FOLLOW else b"a*n+"
    return matches(text, pattern, a=text.pos.isin(["ADJ"]), n=text.pos.isin(NOUNS))


def is_word(text: Text) -> np.ndarray:
    return ~text.is_stop & text.words.map(lambda word: any(map(str.isalnum, word)))


def is_wordlike(text: Text) -> np.ndarray:
    return text.words.map(lambda word: len(word) >= 2 and word.replace("-", "").isalnum())


def ngrams(text: Text, n: int) -> tuple[Candidates, np.ndarray]:
    """The n-gram candidates and their inverse document frequencies.

    A key's first occurrence in a document decides whether it is a candidate there. Its document frequency
    ignores the stop-word rule.
    """
    wordlike = is_wordlike(text)
    # A stem that is never a usable word cannot be part of any candidate.
    usable_stems = np.bincount(text.stems.codes, wordlike & ~text.is_stop) > 0
    found = pooled(text, windows(text, usable_stems[text.stems.codes], n))
    found = found[(found.total(~wordlike) == 0) & (found.total(text.word_length) >= 3)]
    kept = found.total(text.is_stop) == 0
    return found[kept], inverse_document_frequency(text, found)[kept]


def inverse_document_frequency(text: Text, candidates: Candidates) -> np.ndarray:
    _, phrase, frequency = np.unique(candidates.key, return_inverse=True, return_counts=True)
    return np.log2((len(text.documents) + 1) / (frequency[phrase] + 1))


def terms(text: Text, tokens: np.ndarray | slice = slice(None)) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct stems of each document.

    Returns:
        Each token's term, and each term's first token, both counted among the given tokens.
    """
    pairs = text.document[tokens] * len(text.stems.values) + text.stems.codes[tokens]
    _, first, term = np.unique(pairs, return_index=True, return_inverse=True)
    return term, first
