"""The authors' own keywords, in place of extracted phrases."""

import numpy as np

from snc_search.extraction.ranking import Ranking, ranked
from snc_search.methods import method
from snc_search.text.arrays import Spans
from snc_search.text.text import Text


@method(needs=("keywords",))
def keywords(text: Text) -> Ranking:
    """The authors' keywords, all equal. `--from-keywords` uses it."""
    starts = np.flatnonzero(text.opens_sentence)
    return ranked(text, Spans(starts, np.ones(len(starts), int)), np.ones(len(starts)))
