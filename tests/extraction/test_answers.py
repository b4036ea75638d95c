"""Known answers on tiny inputs."""

import re
from math import log2

import networkx as nx
import numpy as np
import pytest
from keybert import KeyBERT
from sklearn.feature_extraction.text import CountVectorizer

from snc_search.extraction.extractors.pretrained.weights import PATH
from snc_search.extraction.hf1 import hf1_scores
from snc_search.extraction.ranking import ranked
from snc_search.extraction.selection.by_sum import by_sum
from snc_search.text.arrays import Spans
from snc_search.text.stemming import gold_keys
from tests.support import MINILM, extract, read_rows, scores, text_of


def words(text, *tokens_and_scores):
    tokens, values = zip(*tokens_and_scores, strict=True)
    return ranked(text, Spans(np.array(tokens), np.ones(len(tokens), int)), np.array(values))


def test_tf_pools_forms_and_lets_the_later_win_a_tie():
    text = text_of("Roofs and walls. The roof is a 3 % gain.")
    assert list(scores(text, extract("tf", text)).items()) == [
        ("roof", 2),
        ("gain", 1 + 10e-8),
        ("wall", 1 + 2e-8),
    ]


def test_tfidf():
    text = text_of("Roofs and roofs and walls.", "The walls.", "The floods.")
    assert scores(text, extract("tfidf", text)) == pytest.approx({"roof": 2 * log2(4 / 2), "wall": log2(4 / 3)})


def test_kpminer_keeps_frequent_phrases_and_boosts_long_ones():
    text = text_of("The heat pump, the heat pump, the heat pump and a roof.", "The floods.")
    single, boost = 3 * log2(3 / 2), 9 / (2.3 * 3)
    expected = {"heat pump": 3 * boost * log2(3), "heat": single, "pump": single}
    assert scores(text, extract("kpminer", text)) == pytest.approx(expected)


def test_yake():
    text = text_of("floods")
    weight = np.log(np.log(3)) / 2
    assert scores(text, extract("yake", text)) == pytest.approx({"flood": -weight / (1 + weight)})


def test_singlerank_is_networkx_pagerank_summed():
    rank = nx.pagerank(nx.Graph([("green", "roof"), ("roof", "citi")]), tol=1e-4)
    text = text_of("The green roofs of the city")
    found = scores(text, extract("singlerank", text, window=4))
    assert found == pytest.approx({"green roof": rank["green"] + rank["roof"], "citi": rank["citi"]})


def test_keybert_agrees_with_the_package():
    documents = [row["text"] for row in read_rows()[:3]]
    text = text_of(*documents)
    ranking, oracle = extract("keybert", text), KeyBERT(MINILM)

    for number, document in enumerate(documents):
        ours = ranking[ranking.document == number]
        phrases = text.surfaces(ours)
        vectorizer = CountVectorizer(analyzer=lambda _, phrases=phrases: phrases)
        theirs = dict(oracle.extract_keywords(document, vectorizer=vectorizer, top_n=len(phrases)))
        assert dict(zip(phrases, ours.score, strict=True)) == pytest.approx(theirs, abs=1e-4)


def test_lmrank_favours_early_phrases_and_can_drop_near_twins():
    text = text_of("Urban floods harm urban flood, and they harm the roads.")
    plain, early = (scores(text, extract("lmrank", text, positional=flag)) for flag in (False, True))
    assert list(plain) == ["urban flood"]
    assert early["urban flood"] < plain["urban flood"]
    assert scores(text, extract("lmrank", text, deduplicate=True))["urban flood"] > early["urban flood"]


def test_keyness_counts_absent_gold_and_skips_unlabelled_documents():
    text = text_of("heat roof wall", "rain")
    found = hf1_scores(text, words(text, (0, 3), (1, 2), (2, 1), (3, 1)), [["heat", "cool roof"], []])
    assert (found.f1.tolist(), found.pf1.tolist()) == ([0.5], [0.8])
    assert found.hf1 == pytest.approx([2 * 0.5 * 0.8 / 1.3])


def test_sum_takes_the_largest_sums_of_dense_ranks_and_labels_with_real_words():
    text = text_of("Studies roofs walls rain", "studies roofs")
    matrix = by_sum(text, words(text, (0, 9), (1, 5), (2, 5), (3, 1), (4, 2), (5, 1)), 3)
    assert (matrix.keys, matrix.labels) == (["studi", "roof", "wall"], ["studies", "roofs", "walls"])
    assert matrix.sparse().toarray() == pytest.approx(np.array([[1, 0.5, 0.5], [1, 0, 0]]), abs=1e-7)
    assert matrix.sparse()[1, 1] > 0


def test_keyberts_diversity_moves_unlike_phrases_up():
    text = text_of(read_rows()[0]["text"])
    plain, diverse = (list(scores(text, extract("keybert", text, diversity=value))) for value in (0, 0.9))
    assert (diverse[0], sorted(diverse)) == (plain[0], sorted(plain))
    assert set(diverse[:10]) != set(plain[:10])


@pytest.mark.parametrize("diversity", [0.2, 0.7])
def test_keyberts_diverse_phrases_are_the_packages(diversity):
    from keybert import KeyBERT

    text = text_of(read_rows()[0]["text"].lower())
    ranking = extract("keybert", text, diversity=diversity)
    phrases = text.surfaces(ranking)
    counter = CountVectorizer(analyzer=lambda _: phrases)
    theirs = KeyBERT(MINILM).extract_keywords(
        text.documents[0], vectorizer=counter, top_n=10, use_mmr=True, diversity=diversity
    )
    assert set(phrases[:10]) == {phrase for phrase, _ in theirs}


def test_pretrained_beats_the_classic_extractors_and_ships_small_arrays():
    rows = read_rows()[:60]
    text, gold = text_of(*(row["text"] for row in rows)), gold_keys([row["keyphrases"] for row in rows])
    ours, *others = (
        hf1_scores(text, extract(name, text), gold).hf1.mean() for name in ("pretrained", "tfidf", "positionrank")
    )
    assert ours > max(others)
    assert PATH.stat().st_size < 2_000_000
    assert not re.search(rb"[a-z]{12}|learning", PATH.read_bytes())
