"""What can be said of a candidate without any gold."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from snc_search.extraction.candidates import NOUNS, greatest, terms
from snc_search.extraction.extractors.learned.candidate_vectors import CandidateVectors
from snc_search.extraction.extractors.learned.shortlist import (
    Shortlist,
    continues_left,
    continues_right,
    find,
    places_by,
)
from snc_search.extraction.extractors.word_graph import WordGraph
from snc_search.extraction.extractors.yake import word_weights
from snc_search.text.arrays import Spans
from snc_search.text.text import Text

Features = Iterator[tuple[str, np.ndarray]]


def describe(text: Text, listed: Shortlist) -> dict[str, np.ndarray]:
    """Each feature's value for each candidate."""
    features = chain(
        _words(text, listed),  # first, while there is most room for its word graph
        _prominence(text, listed),
        _boundaries(text, listed),
        _spelling(text, listed),
    )
    return {name: values.astype(np.float32) for name, values in features}


def _prominence(text: Text, listed: Shortlist) -> Features:
    found, starts = listed.candidates, listed.occurrences.start
    size = np.diff(text.starts)[found.document]
    first, last = text.offset[found.start], greatest(text.offset[starts], listed.owner, len(found))
    sentence = text.sentence - text.sentence[text.starts[text.document]]
    yield "length", found.length
    yield "count", found.count
    yield "document size", size
    yield "first offset", first
    yield "first share", first / size
    yield "last share", last / size
    yield "spread", (last - first) / size
    yield "first sentence", sentence[found.start]
    yield "early count", np.bincount(listed.owner, 1 / (1 + text.offset[starts] / 100))
    yield "idf", listed.idf
    yield "tfidf", _relative(found.count * listed.idf, found.document)
    yield "plausibility", _relative(listed.plausibility, found.document)
    yield "plausibility place", places_by(listed.plausibility, found.document)
    yield "corpus count", _corpus_mean(found.key, found.count)
    yield "corpus title", _corpus_mean(found.key, sentence[found.start] == 0)


def _boundaries(text: Text, listed: Shortlist) -> Features:
    """Whether a candidate is a phrase of its own or a piece of a longer one."""
    found, spans = listed.candidates, listed.occurrences
    left, right = continues_left(text, spans), continues_right(text, spans)
    whole = listed.mean(~left & ~right)
    yield "continues left", listed.mean(left)
    yield "continues right", listed.mean(right)
    yield "whole", whole
    yield "whole count", whole * found.count
    yield "corpus whole", _corpus_mean(found.key, whole)

    longer = found[found.length > 1]
    for side, shift in ("right", 0), ("left", 1):
        part = find(text, found, Spans(longer.start + shift, longer.length - 1))
        known = part >= 0
        yield f"extended {side}", greatest(longer.count[known], part[known], len(found)) / found.count
        share = np.zeros(len(found))
        share[found.length > 1] = np.where(known, longer.count / found.count[part], 0)
        yield f"share of part {side}", share


def _spelling(text: Text, listed: Shortlist) -> Features:
    found, spans = listed.candidates, listed.occurrences
    capitalised = text.words.map(lambda word: word[0].isupper()) & ~text.opens_sentence
    acronym = text.words.map(lambda word: sum(map(str.isupper, word)) > 1)
    bracket = text.words.isin(["(", "["])
    yield "capitalised", listed.mean(spans.total(capitalised) / spans.length)
    yield "acronym", found.total(acronym) / found.length
    yield "defines acronym", listed.mean((np.roll(bracket, -1) & np.roll(acronym, -2))[spans.end - 1])
    yield "in brackets", listed.mean(np.roll(bracket, 1)[spans.start])
    yield "hyphens", found.total(text.words.map(lambda word: "-" in word))
    yield "digits", found.total(text.words.map(lambda word: any(map(str.isdigit, word))))
    yield "characters", found.total(text.word_length) / found.length
    yield "nouns", listed.mean(spans.total(text.pos.isin(NOUNS)) / spans.length)
    yield "plural", listed.mean(text.tags.isin(["NNS", "NNPS"])[spans.end - 1])
    commas = np.bincount(text.sentence, text.words.isin([",", ";"])) / np.bincount(text.sentence)
    yield "commas", listed.mean(commas[text.sentence[spans.start]])


def _words(text: Text, listed: Shortlist) -> Features:
    """The weights that the unsupervised extractors give to a candidate's words."""
    found = listed.candidates
    term, first = terms(text)
    stems = text.stems.codes
    idf = np.log2((len(text.documents) + 1) / np.bincount(stems[first])[stems])
    count = np.bincount(term)[term]
    graph = WordGraph.of(text, 10)
    restart = np.bincount(graph.vertex, 1 / (text.offset[graph.tokens] + 1))
    centrality = graph.spread(text, graph.pagerank(0.85, restart=restart))
    for name, weight in ("idf", idf), ("count", count):
        yield f"first word {name}", weight[found.start]
        yield f"last word {name}", weight[found.end - 1]
    yield "word idf", found.total(idf) / found.length
    yield "word tfidf", _relative(found.total(count * idf) / found.length, found.document)
    yield "word offset", found.total(np.log1p(text.offset[first][term])) / found.length
    yield "centrality", _relative(found.total(centrality), found.document)
    yield "yake", found.total(np.log(word_weights(text, 2))) / found.length


def similarity(listed: Shortlist, vectors: CandidateVectors) -> Features:
    document = listed.candidates.document
    cosines = vectors.cosines(document)
    yield "embedded", vectors.embedded
    yield "cosine", cosines
    yield "cosine place", places_by(cosines, document)
    yield "relative cosine", _relative(cosines.clip(0), document)


def _relative(values: np.ndarray, document: np.ndarray) -> np.ndarray:
    """Each value as a share of its document's greatest."""
    return values / np.maximum(1e-9, greatest(values, document, document[-1] + 1))[document]


def _corpus_mean(keys: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The mean over a phrase's documents, drawn towards that of all phrases when they are few."""
    phrase = np.unique(keys, return_inverse=True)[1]
    return ((np.bincount(phrase, values) + values.mean()) / (np.bincount(phrase) + 1))[phrase]
