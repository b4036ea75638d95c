"""Extractors that count: TF, TF-IDF and KP-Miner."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from snc_search.extraction.candidates import ngrams
from snc_search.extraction.ranking import EPSILON, Ranking, ranked
from snc_search.methods import method
from snc_search.text.text import Text

Words = Annotated[int, Meta(ge=1, le=10, description="most words in a phrase")]


@method(needs=())
def tf(text: Text, *, n: Words = 3) -> Ranking:
    """Occurrences in the document.

    A later phrase wins a tie, which the paper's figures depend on.
    """
    candidates, _ = ngrams(text, n)
    return ranked(text, candidates, candidates.count + EPSILON * text.offset[candidates.start])


@method(needs=())
def tfidf(text: Text, *, n: Words = 3) -> Ranking:
    """Occurrences times log2((N + 1) / (df + 1))."""
    candidates, idf = ngrams(text, n)
    return ranked(text, candidates, candidates.count * idf)


@method(needs=())
def kpminer(
    text: Text,
    *,
    n: Words = 5,
    lasf: Annotated[int, Meta(ge=1, description="fewest occurrences")] = 3,
    cutoff: Annotated[int, Meta(ge=0, description="latest first offset")] = 400,
    alpha: Annotated[float, Meta(gt=0, description="damps the boost of longer phrases")] = 2.3,
    sigma: Annotated[float, Meta(gt=0, description="caps that boost")] = 3.0,
) -> Ranking:
    """TF-IDF of frequent, early phrases, with a boost for longer ones (El-Beltagy and Rafea 2009)."""
    candidates, idf = ngrams(text, n)
    kept = (candidates.count >= lasf) & (text.offset[candidates.start] <= cutoff)
    candidates, idf = candidates[kept], idf[kept]
    longer = candidates.length > 1
    occurrences = np.bincount(candidates.document, candidates.count)
    of_longer = np.bincount(candidates.document, candidates.count * longer)
    boost = np.minimum(sigma, occurrences / (alpha * np.maximum(1, of_longer)))[candidates.document]
    return ranked(text, candidates, candidates.count * np.where(longer, boost * np.log2(len(text.documents) + 1), idf))
