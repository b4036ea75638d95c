import pytest

from snc_search.shgrs.wordnet import lexicon


@pytest.fixture(scope="session")
def words(wordnet):
    return lexicon(wordnet)
