"""What every selection promises."""

import numpy as np
import pytest

from snc_search.extraction.phrases.phrase import phrases_of
from snc_search.methods import BUILT_IN
from tests.support import extract, read_rows, select, text_of

pytestmark = pytest.mark.parametrize("name", BUILT_IN["selection"])


@pytest.fixture(scope="module")
def text():
    return text_of(*(row["text"] for row in read_rows()[:60]), "", "?!")


@pytest.fixture(scope="module")
def ranking(text):
    return extract("singlerank", text)


def test_it_gives_as_many_distinct_phrases_as_asked(name, text, ranking):
    matrix = select(name, text, ranking, 12)
    assert len(set(matrix.keys)) == len(set(matrix.labels)) == 12
    assert matrix.sparse().shape == (62, 12)
    assert len(set(zip(matrix.rows, matrix.columns, strict=True))) == len(matrix.scores)
    assert ((matrix.scores > 0) & (matrix.scores <= 1)).all()


def test_an_entry_is_a_document_that_mentions_its_phrase(name, text, ranking):
    matrix = select(name, text, ranking, 12)
    for column, phrase in enumerate(phrases_of(text, matrix)):
        assert set() < set(matrix.rows[matrix.columns == column]) <= set(phrase.documents)
        assert phrase.label.lower() in map(str.lower, phrase.variants)


def test_it_works_on_a_subset_and_does_the_same_again(name, text, ranking):
    subset = text.subset(np.arange(10, 55))
    one, other = (select(name, subset, ranking.within(subset), 8) for _ in range(2))
    assert (one.keys, one.documents) == (other.keys, 45)
    assert np.array_equal(one.sparse().toarray(), other.sparse().toarray())


def test_a_corpus_without_phrases_gives_no_vertices(name):
    text = text_of("...", "the of", "")
    assert select(name, text, extract("tf", text), 5).keys == []
