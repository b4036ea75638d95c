"""YAKE (Campos et al. 2020), on stems."""

import numpy as np

from snc_search.extraction.candidates import greatest, ngrams, terms
from snc_search.extraction.extractors.frequency import Words
from snc_search.extraction.extractors.word_graph import Window
from snc_search.extraction.ranking import Ranking, ranked
from snc_search.methods import method
from snc_search.text.text import Text


@method(needs=())
def yake(text: Text, *, n: Words = 3, window: Window = 2) -> Ranking:
    """Case, position, frequency, spread and context of a phrase's words (Campos et al. 2020).

    YAKE's score is product of weights / (tf × (1 + sum of weights)). Lower is better, so it is negated.
    """
    candidates, _ = ngrams(text, n)
    candidates = candidates[(text.word_length[candidates.start] >= 3) & (text.word_length[candidates.end - 1] >= 3)]
    weights = word_weights(text, window)
    product = np.exp(candidates.total(np.log(weights)))
    return ranked(text, candidates, -product / (candidates.count * (1 + candidates.total(weights))))


def word_weights(text: Text, window: int) -> np.ndarray:
    """The weight of each token's stem in its document."""
    term, first = terms(text)
    document, count = text.document[first], np.bincount(term)

    capitals = text.words.map(str.isupper) & (text.stems.map(len, int) > 1)
    capitalised = text.words.map(lambda word: word[0].isupper()) & ~capitals & ~text.opens_sentence
    case = np.maximum(np.bincount(term, capitals), np.bincount(term, capitalised)) / (1 + np.log(count))

    counted = ~text.stems.isin(text.stop_words)[first]
    size = np.maximum(1, np.bincount(document, counted))
    mean = (np.bincount(document, count * counted) / size)[document]
    deviation = np.sqrt(np.bincount(document, (count - mean) ** 2 * counted) / size)[document]
    frequency = count / np.maximum(1, mean + deviation)

    highest = greatest(count, document, len(text.documents))
    relatedness = 1 + _variety_of_neighbours(text, term, window) * count / highest[document]

    median_sentence, spread = _sentence_statistics(text, term, document)
    position = np.log(np.log(3 + median_sentence))
    return (relatedness * position / (case + (frequency + spread) / relatedness))[term]


def _variety_of_neighbours(text: Text, term: np.ndarray, window: int) -> np.ndarray:
    """Distinct over all neighbours of each term, on the left plus on the right."""
    size = term.max(initial=-1) + 1
    steps = range(1, window + 1)
    near = [np.flatnonzero(text.sentence[:-step] == text.sentence[step:]) for step in steps]
    left = term[np.concatenate(near)]
    right = term[np.concatenate([tokens + step for tokens, step in zip(near, steps, strict=True)])]
    distinct = np.divmod(_distinct(left * size + right), size)
    rightwards, leftwards = (
        np.bincount(once, minlength=size) / np.maximum(1, np.bincount(every, minlength=size))
        for once, every in zip(distinct, (left, right), strict=True)
    )
    return leftwards + rightwards


def _sentence_statistics(text: Text, term: np.ndarray, document: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The median of each term's distinct sentences, and the share of sentences that hold it."""
    size = text.sentence.max(initial=0) + 1
    holder, sentence = np.divmod(_distinct(term * size + text.sentence), size)
    held = np.bincount(holder)
    begin = np.cumsum(held) - held
    median = (sentence[begin + (held - 1) // 2] + sentence[begin + held // 2]) / 2
    opening, closing = text.sentence[text.starts[document]], text.sentence[text.starts[document + 1] - 1]
    return median - opening, held / (closing - opening + 1)


def _distinct(values: np.ndarray) -> np.ndarray:
    """Sorted distinct values. np.unique hashes first, which is many times slower on these."""
    values = np.sort(values)
    return values[np.diff(values, prepend=-1) != 0]
