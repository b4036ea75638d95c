"""How related documents are, by how well each one's graph is found in the other's."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from snc_search.shgrs.direct import UNKNOWN, direct
from snc_search.shgrs.graphs import Graphs
from snc_search.shgrs.lexicon import Lexicon

THRESHOLD = 0.8
NODE_SHARE = 0.7
BLOCK = 2_000


def document_relatedness(graphs: Graphs, lexicon: Lexicon, threshold: float = THRESHOLD) -> np.ndarray:
    """A symmetric matrix from 0 to 1. Terms match from `threshold` on; at 1 only equal lemmas do."""
    documents = graphs.documents
    found = _best_matches(graphs, _term_matches(graphs.terms, lexicon, threshold))
    # A term that matches something in most documents says little, however rare it is itself.
    rarity = np.log(documents / np.bincount(graphs.term))
    found *= np.divide(np.log(documents / found.sum(1)), rarity, out=np.ones_like(rarity), where=rarity > 0)[:, None]

    weights = csr_array((graphs.weight.astype(np.float32), (graphs.document, graphs.term)), shape=found.shape[::-1])
    matched = weights @ found
    bounds = graphs.document[graphs.edges[:, 0]].searchsorted(np.arange(documents + 1))
    for document, (first, end) in enumerate(pairwise(bounds)):
        if first < end:
            edges = graphs.edges[first:end]
            share, (one, other) = graphs.weight[edges].sum(1, dtype=np.float32), graphs.term[edges].T
            by_edges = share @ np.minimum(found[one], found[other]) / share.sum()
            matched[document] = NODE_SHARE * matched[document] + (1 - NODE_SHARE) * by_edges
    matched += matched.T
    scale = np.sqrt(np.maximum(matched.diagonal(), 1e-12))
    matched /= scale[:, None]
    matched /= scale
    np.fill_diagonal(matched, 1)
    return matched.clip(0, 1, out=matched)


def _term_matches(terms: list[str], lexicon: Lexicon, threshold: float) -> csr_array:
    same = eye_array(len(terms), dtype=np.float32, format="csr")
    if threshold >= 1 or not terms:
        return same
    senses = [lexicon.senses.get(term, [UNKNOWN])[0] for term in terms]
    blocks = [
        csr_array(direct(lexicon, senses[first : first + BLOCK], senses, threshold))
        for first in range(0, len(terms), BLOCK)
    ]
    return vstack(blocks, "csr").maximum(same)


def _best_matches(graphs: Graphs, matches: csr_array) -> np.ndarray:
    """Terms × documents: a term's best match among a document's vertices."""
    found = np.zeros((len(graphs.terms), graphs.documents), np.float32)
    for first in range(0, len(graphs.term), BLOCK):
        pairs = matches[graphs.term[first : first + BLOCK]].tocoo()
        np.maximum.at(found, (pairs.col, graphs.document[first + pairs.row]), pairs.data)
    return found
