"""A pool of phrases with given mentions. All are named, so it needs no text."""

from scipy.sparse import csc_array

from snc_search.analysis.themes.phrase_pool import PhrasePool


def pool_of(mentions):
    keys = [f"phrase {number}" for number in range(mentions.shape[1])]
    return PhrasePool(None, keys, csc_array(mentions.astype(int)), dict(zip(keys, keys, strict=True)))
