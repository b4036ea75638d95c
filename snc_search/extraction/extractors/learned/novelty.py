"""A discount for phrases that repeat the words of better ones."""

import numpy as np

from snc_search.extraction.candidates import terms
from snc_search.extraction.extractors.learned.shortlist import tokens_of
from snc_search.text.arrays import Spans
from snc_search.text.text import Text

DISCOUNT = 0.5
LENGTH_POWER = 0.1
_RESOLUTION = 2**24


def favour_new_words(text: Text, candidates: Spans, worth: np.ndarray) -> np.ndarray:
    """Rescore candidates by the words that they add to their document's better ones.

    Overlapping phrases are seldom both gold, and pF1 counts a word once.
    """
    tokens, holder = tokens_of(candidates)
    term = terms(text)[0][tokens]
    order = np.lexsort((-worth[holder], term))
    term, holder = term[order], holder[order]
    # In integers, or the running sum's rounding would carry one document's scores into another's.
    log_miss = (np.log1p(-np.minimum(worth, 0.95)) * _RESOLUTION).astype(int)[holder]
    running = np.cumsum(log_miss) - log_miss
    all_better_miss = np.exp((running - running[np.searchsorted(term, term)]) / _RESOLUTION)
    novelty = np.bincount(holder, all_better_miss) / candidates.length
    return worth * (1 - DISCOUNT * (1 - novelty)) * candidates.length**LENGTH_POWER
