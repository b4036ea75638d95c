"""The paper's selection."""

import numpy as np

from snc_search.extraction.matrix import Matrix
from snc_search.extraction.phrases.labels import commonest_forms
from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.extraction.ranking import Ranking
from snc_search.text.arrays import index_in
from snc_search.text.text import Text


def by_sum(text: Text, ranking: Ranking, vertices: int) -> Matrix:
    """The paper's rule: the phrases with the largest sums of normalised scores."""
    scores = ranking.normalised()
    _, first, phrase = np.unique(ranking.key, return_index=True, return_inverse=True)
    sums = np.bincount(phrase, scores).astype(float).round(10)
    contenders = np.flatnonzero(sums >= np.sort(sums)[-vertices:].min(initial=np.inf))
    keys = text.key_strings(ranking[first[contenders]])
    order = sorted(range(len(keys)), key=lambda i: (-sums[contenders[i]], keys[i]))[:vertices]
    keys = [keys[i] for i in order]
    columns = index_in(contenders[order], phrase)
    kept = columns >= 0
    labels = commonest_forms(text, occurrences(text, keys), len(keys))
    return Matrix(keys, labels, len(text.documents), ranking.document[kept], columns[kept], scores[kept])
