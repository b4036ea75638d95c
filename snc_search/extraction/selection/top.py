"""The selection of phrases that documents vote for."""

from typing import Annotated

import numpy as np
from msgspec import Meta
from scipy.sparse import block_array, csc_array

from snc_search.extraction.matrix import Matrix
from snc_search.extraction.phrases.generic_words import is_cut_short, is_generic, names_a_thing
from snc_search.extraction.phrases.labels import usual_names
from snc_search.extraction.phrases.variants import with_variants_joined
from snc_search.extraction.ranking import Ranking, rekeyed
from snc_search.extraction.selection.cohesion import cohesion
from snc_search.extraction.selection.nesting import only_nested
from snc_search.methods import method
from snc_search.text.arrays import index_in
from snc_search.text.phrase_keys import hash_keys
from snc_search.text.text import Text

FEWEST_DOCUMENTS = 2
PAIRS_PER_VERTEX = 2
LEADERS_PER_VERTEX = 4  # cohesion is measured for these alone
FRAGMENT_SHARE = 0.75


@method(version=5)
def by_top(
    text: Text,
    ranking: Ranking,
    vertices: int,
    *,
    k: Annotated[int, Meta(ge=1, description="how many of each document's phrases count")] = 10,
    specificity: Annotated[float, Meta(ge=0, le=1, description="how much specific phrases are favoured")] = 0.25,
    clean: Annotated[bool, Meta(description="join variants, drop scraps, discount nested phrases")] = True,
) -> Matrix:
    """Phrases that are often among a document's best k, grown into one connected whole.

    A phrase's merit is the sum of its normalised scores where it is among the best k, times
    (cohesion / df) ** specificity.
    In a small corpus, specific phrases may meet too seldom to fill a network, and then none is discounted.
    """
    matrix = _select(text, ranking, vertices, k, specificity, clean)
    held = matrix.sparse()
    if specificity and ((held.T @ held).nnz - len(matrix.keys)) / 2 < PAIRS_PER_VERTEX * vertices:
        return _select(text, ranking, vertices, k, 0, clean)
    return matrix


def _select(text: Text, ranking: Ranking, vertices: int, k: int, specificity: float, clean: bool) -> Matrix:
    if clean:
        text = with_variants_joined(text)
        ranking = rekeyed(text, ranking)
    scores = ranking.normalised()
    merit = scores * (ranking.place < k)
    _, first, phrase = np.unique(ranking.key, return_index=True, return_inverse=True)
    usable = np.bincount(phrase)[phrase] >= FEWEST_DOCUMENTS
    if clean:
        named_by_user = np.isin(ranking.key, hash_keys(text.merges.keys))
        usable &= named_by_user | (_share(phrase, names_a_thing(text, ranking) & ~is_generic(text, ranking)) > 0.5)
        usable &= _share(phrase, is_cut_short(text, ranking)) < FRAGMENT_SHARE
    examples = ranking[first]
    ranking, scores, merit, phrase = ranking[usable], scores[usable], merit[usable], phrase[usable]

    if specificity and len(ranking):
        leaders = _by_merit(phrase, merit, specificity)[: LEADERS_PER_VERTEX * vertices]
        factors = np.ones(len(examples))
        factors[leaders] = cohesion(ranking.document, phrase, leaders) ** specificity
        merit = merit * factors[phrase]

    def free_of(longer: np.ndarray) -> np.ndarray:
        return ~only_nested(text, ranking, text.key_strings(examples[longer])) if clean else np.ones(len(ranking), bool)

    # A phrase loses the occurrences that longer chosen ones take, which can change the choice in turn.
    chosen = ever_chosen = np.zeros(0, int)
    while True:
        free = free_of(ever_chosen)
        chosen = _grow(ranking.document[free], phrase[free], merit[free], vertices, specificity)
        if np.isin(chosen, ever_chosen).all():
            break
        ever_chosen = np.union1d(ever_chosen, chosen)

    keys = text.key_strings(examples[chosen])
    columns = index_in(chosen, phrase)
    kept = (columns >= 0) & free_of(chosen)
    entries = ranking.document[kept], columns[kept], scores[kept]
    return Matrix(keys, usual_names(text, keys), len(text.documents), *entries, "variants" if clean else "stems")


def _share(phrase: np.ndarray, holds: np.ndarray) -> np.ndarray:
    """For each entry, the share of its phrase's entries for which something holds."""
    return (np.bincount(phrase, holds) / np.bincount(phrase))[phrase]


def _by_merit(phrases: np.ndarray, merit: np.ndarray, specificity: float) -> np.ndarray:
    """The phrases that recur, best first."""
    counts = np.bincount(phrases)
    totals = np.bincount(phrases, merit) / np.maximum(1, counts) ** specificity
    order = np.lexsort((-counts, -totals.round(10)))
    return order[counts[order] >= FEWEST_DOCUMENTS]


def _grow(
    documents: np.ndarray, phrases: np.ndarray, merit: np.ndarray, vertices: int, specificity: float
) -> np.ndarray:
    """From the best phrase of the largest component, keep adding the best that shares a document."""
    from scipy.sparse.csgraph import connected_components

    order = _by_merit(phrases, merit, specificity)
    if not len(order):
        return order
    holders = csc_array((np.ones(len(phrases), bool), (documents, phrases)))[:, order]
    held = holders.tocsr()
    _, component = connected_components(block_array([[None, holders.T], [holders, None]]))
    component = component[: len(order)]
    chosen = [int(np.argmax(np.bincount(component)[component]))]
    reachable = np.zeros(len(order), bool)
    while len(chosen) < vertices:
        its_documents = holders.indices[holders.indptr[chosen[-1]] : holders.indptr[chosen[-1] + 1]]
        reachable[held[its_documents].indices] = True
        reachable[chosen] = False
        if not reachable.any():
            break
        chosen.append(int(np.argmax(reachable)))
    return order[np.sort(chosen)]
