"""What every extractor promises."""

import numpy as np
import pytest

from snc_search.methods import BUILT_IN, find
from tests.support import extract, read_rows, text_of

pytestmark = pytest.mark.parametrize(
    "name", [name for name in BUILT_IN["extractor"] if {"gold", "keywords"}.isdisjoint(find("extractor", name).needs)]
)


@pytest.fixture(scope="module")
def text():
    rows = read_rows()
    repeated = "Cool roofs help. Cool roofs reflect light. Cities want cool roofs."
    return text_of(rows[0]["text"], "", "?! ...", repeated, "東京 の 気候", rows[1]["text"], "")


def test_each_key_comes_once_per_document_best_first(name, text):
    ranking = extract(name, text)
    pairs = list(zip(ranking.document.tolist(), text.key_strings(ranking), strict=True))
    assert len(set(pairs)) == len(pairs) > 0
    order = list(zip(ranking.document, -ranking.score, ranking.start, ranking.length, strict=True))
    assert order == sorted(order)
    assert np.array_equal(text.sentence[ranking.start], text.sentence[ranking.end - 1])
    assert 3 in ranking.document
    assert 1 not in ranking.document


def test_the_same_text_gives_the_same_scores(name, text):
    assert np.array_equal(extract(name, text).score, extract(name, text).score)


@pytest.mark.parametrize("documents", [[""], ["...", "the of"]])
def test_a_corpus_without_words_has_no_candidates(name, documents):
    assert len(extract(name, text_of(*documents))) == 0


def test_it_declares_itself(name):
    method = find("extractor", name)
    assert method.summary
    assert all(method.checked(key, each.default) == each.default for key, each in method.parameters.items())
