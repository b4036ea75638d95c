import numpy as np

from snc_search.extraction.extractors.learned.labels import Labels
from snc_search.extraction.extractors.learned.novelty import favour_new_words
from snc_search.extraction.extractors.learned.shortlist import shortlist
from snc_search.text.arrays import Spans
from snc_search.text.near_copies import near_copies
from snc_search.text.stemming import gold_keys
from tests.support import extract, read_rows, text_of


def test_a_long_document_keeps_only_its_most_plausible_candidates():
    gold = gold_keys([row["keyphrases"] for row in read_rows()[:10]])
    text = text_of(*(row["text"] for row in read_rows()[:10]))
    assert set(np.bincount(extract("learned", text, gold[:10], candidates=15).document)) == {15}


def test_a_phrase_that_repeats_a_better_one_falls_behind():
    text = text_of("cool roofs and trees")
    cool_roofs_roofs_trees = Spans(np.array([0, 1, 3]), np.array([2, 1, 1]))
    _, roofs, trees = favour_new_words(text, cool_roofs_roofs_trees, np.array([0.8, 0.5, 0.4]))
    assert roofs < trees == 0.4


def test_near_copies_share_a_fold():
    texts = [row["text"] for row in read_rows()[:20]]
    text = text_of(*texts, *(f"{each} Indeed." for each in texts), *(each[: len(each) * 3 // 4] for each in texts))
    assert near_copies(text).tolist() == list(range(20)) * 3
    candidates = shortlist(text, 3, 50).candidates
    folds = Labels.of(text, candidates, [[]] * 60).fold
    assert len(set(zip(candidates.document % 20, folds, strict=True))) == 20
