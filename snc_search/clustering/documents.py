"""A corpus clustered by one kind of relatedness, with what describes each cluster and document."""

from dataclasses import dataclass

import numpy as np

from snc_search.clustering.algorithms import clusters_of
from snc_search.extraction.candidates import ngrams, noun_phrases, pooled
from snc_search.extraction.phrases.generic_words import is_generic
from snc_search.extraction.phrases.labels import commonest_forms
from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.text.text import Text

METHODS = ("embedding", "shgrs", "tfidf")
NEIGHBOURS, TELLING_PHRASES = 5, 10


@dataclass(frozen=True)
class ClusterSettings:
    """`threshold`, `wordnet` and `model` matter only to the methods that use them."""

    k: int
    method: str
    algorithm: str
    threshold: float
    model: str
    seed: int
    wordnet: str = ""


@dataclass(frozen=True, eq=False)
class Clustering:
    """Each document's cluster and nearest neighbours with their relatedness, and each cluster's phrases."""

    clusters: np.ndarray
    neighbours: np.ndarray
    closeness: np.ndarray
    phrases: list[list[str]]


def clustered(text: Text, vectors: list[np.ndarray], settings: ClusterSettings) -> Clustering:
    related = relatedness(text, vectors, settings)
    clusters = clusters_of(related, settings.k, settings.algorithm, settings.method != "embedding", settings.seed)
    np.fill_diagonal(related, -1)
    most = min(NEIGHBOURS, len(related) - 1)
    neighbours = np.array([np.argsort(-row, kind="stable")[:most].copy() for row in related])
    return Clustering(clusters, neighbours, np.take_along_axis(related, neighbours, 1), telling_phrases(text, clusters))


def relatedness(text: Text, vectors: list[np.ndarray], settings: ClusterSettings) -> np.ndarray:
    if settings.method == "embedding":
        stacked = np.array(vectors)
        return np.clip(stacked @ stacked.T, 0, 1)
    if settings.method == "tfidf":
        from scipy.sparse import csr_array
        from sklearn.preprocessing import normalize
        from sklearn.utils.extmath import safe_sparse_dot

        words, idf = ngrams(text, 1)
        entries = ((1 + np.log(words.count)) * idf).astype(np.float32), (words.document, text.stems.codes[words.start])
        rows = normalize(csr_array(entries, shape=(len(text.documents), len(text.stems.values))))
        return safe_sparse_dot(rows, rows.T, dense_output=True)

    from snc_search.shgrs.documents import document_relatedness
    from snc_search.shgrs.features import features_of
    from snc_search.shgrs.graphs import graphs_of
    from snc_search.shgrs.wordnet import lexicon

    wordnet = lexicon(settings.wordnet)
    return document_relatedness(graphs_of(text, features_of(text), wordnet), wordnet, settings.threshold)


def telling_phrases(text: Text, clusters: np.ndarray) -> list[list[str]]:
    """The phrases that many of a cluster's documents have and few others do: p × ln(p / q)."""
    found = pooled(text, noun_phrases(text)) if text.tagged else ngrams(text, 2)[0]
    found = found[~is_generic(text, found)]
    _, first, phrase, overall = np.unique_all(found.key)
    telling = []
    for cluster in range(clusters.max() + 1):
        inside = np.bincount(phrase[clusters[found.document] == cluster], minlength=len(first))
        share = inside / (clusters == cluster).sum()
        score = share * np.log((share + 1e-9) / ((overall - inside + 1) / ((clusters != cluster).sum() + 1)))
        best = [each for each in np.argsort(-score, kind="stable")[:TELLING_PHRASES] if inside[each]]
        telling.append(first[np.array(best, int)])
    keys = [text.key_strings(found[each]) for each in telling]
    distinct = sorted({key for each in keys for key in each})
    labels = dict(zip(distinct, commonest_forms(text, occurrences(text, distinct), len(distinct)), strict=True))
    return [[labels[key] for key in each] for each in keys]
