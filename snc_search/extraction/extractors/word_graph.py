"""Extractors that run PageRank on each document's graph of content words."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_array

from snc_search.extraction.candidates import CONTENT, noun_phrases, places_within, pooled, runs, terms
from snc_search.extraction.extractors.frequency import Words
from snc_search.extraction.ranking import EPSILON, Ranking, ranked
from snc_search.text.arrays import Spans
from snc_search.text.text import Text

Window = Annotated[int, Meta(ge=1, le=100, description="how near two words must be, in tokens")]
Damping = Annotated[float, Meta(gt=0, lt=1, description="PageRank's damping")]
TOLERANCE = 1e-4


def textrank(
    text: Text,
    *,
    window: Window = 2,
    damping: Damping = 0.85,
    share: Annotated[float, Meta(gt=0, le=1, description="share of words kept")] = 0.33,
) -> Ranking:
    """Runs of the most central words in an unweighted graph (Mihalcea and Tarau 2004)."""
    graph = WordGraph.of(text, window)
    centrality = graph.pagerank(damping, weighted=False)
    sizes = np.bincount(graph.document)
    order = np.lexsort((graph.first, -centrality, graph.document))
    kept = np.zeros(len(order))
    kept[order] = places_within(sizes) < np.repeat((sizes * share).astype(int), sizes)
    per_token = graph.spread(text, centrality * kept)
    return _by_sum(text, runs(text, per_token > 0), per_token)


def singlerank(text: Text, *, window: Window = 10, damping: Damping = 0.85) -> Ranking:
    """Runs of nouns and adjectives, by centrality in a weighted graph (Wan and Xiao 2008)."""
    graph = WordGraph.of(text, window)
    return _by_sum(text, runs(text, text.pos.isin(CONTENT)), graph.spread(text, graph.pagerank(damping)))


def positionrank(text: Text, *, n: Words = 3, window: Window = 10, damping: Damping = 0.85) -> Ranking:
    """Noun phrases, by a centrality that favours early words (Florescu and Caragea 2017)."""
    graph = WordGraph.of(text, window)
    restart = np.bincount(graph.vertex, 1 / (text.offset[graph.tokens] + 1))
    centrality = graph.spread(text, graph.pagerank(damping, restart=restart))
    phrases = noun_phrases(text)
    return _by_sum(text, phrases[phrases.length <= n], centrality, tie_break=0)


def _by_sum(text: Text, spans: Spans, per_token: np.ndarray, tie_break: float = EPSILON) -> Ranking:
    candidates = pooled(text, spans)
    return ranked(text, candidates, candidates.total(per_token) + tie_break * text.offset[candidates.start])


@dataclass(frozen=True, eq=False)
class WordGraph:
    """The graphs of all documents as the blocks of one matrix.

    Attributes:
        tokens: The content words.
        vertex: Each content word's vertex.
        first: Each vertex's first token.
        document: Each vertex's document.
    """

    tokens: np.ndarray
    vertex: np.ndarray
    first: np.ndarray
    document: np.ndarray
    links: csr_array

    @classmethod
    def of(cls, text: Text, window: int) -> WordGraph:
        tokens = np.flatnonzero(text.pos.isin(CONTENT))
        vertex, first = terms(text, tokens)
        # Documents are set a window apart, so that no link joins two.
        place = tokens + text.document[tokens] * window
        pairs = [np.zeros((2, 0), np.int32)]
        for step in range(1, window):
            near = np.flatnonzero((place[step:] - place[:-step] < window) & (vertex[step:] != vertex[:-step]))
            pairs.append(np.array([vertex[near], vertex[near + step]], np.int32))
        a, b = np.concatenate(pairs, axis=1)
        links = csr_array((np.ones(len(a)), (a, b)), shape=(len(first), len(first)))
        return cls(tokens, vertex, tokens[first], text.document[tokens[first]], links + links.T)

    def pagerank(self, damping: float, weighted: bool = True, restart: np.ndarray | None = None) -> np.ndarray:
        """Power iteration on all documents at once, each stopping where NetworkX would."""
        links = self.links if weighted else self.links.sign()
        document, strength = self.document, links.sum(axis=1)
        sizes = np.bincount(document)
        rank = 1 / sizes[document]
        restart = rank if restart is None else restart / np.bincount(document, restart)[document]
        isolated, share = strength == 0, 1 / np.maximum(strength, 1)
        moving = sizes > 0
        for _ in range(100):
            stranded = np.bincount(document, rank * isolated)[document]
            updated = damping * (links @ (rank * share) + stranded * restart) + (1 - damping) * restart
            change = np.bincount(document, np.abs(updated - rank))
            rank = np.where(moving[document], updated, rank)
            moving &= change >= sizes * TOLERANCE
            if not moving.any():
                break
        return rank.round(14)  # so that the order of summation cannot break a tie

    def spread(self, text: Text, per_vertex: np.ndarray) -> np.ndarray:
        """Give each token, whatever its tag, the value of its stem's vertex, or 0."""
        term, first = terms(text)
        per_term = np.zeros(len(first))
        per_term[term[self.first]] = per_vertex
        return per_term[term]
