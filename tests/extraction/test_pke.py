from importlib.util import find_spec

import pytest

from snc_search.errors import InputError
from snc_search.methods import PKE_MODELS, find
from tests.support import extract, read_rows, scores, text_of

with_pke = pytest.mark.skipif(not find_spec("pke"), reason="pke is optional, and not installed")


@pytest.fixture(scope="module")
def text():
    return text_of("", "...", *(row["text"] for row in read_rows()[:8]), "Trees shade trees, and trees cool.")


@with_pke
@pytest.mark.parametrize("name", PKE_MODELS)
def test_every_model_ranks_phrases(name, text):
    assert "tree" in " ".join(scores(text, extract(name, text), 10))


@with_pke
@pytest.mark.parametrize("name", ["TfIdf", "SingleRank", "YAKE"])
def test_a_model_that_we_also_have_agrees_with_ours(name, text):
    assert scores(text, extract(f"pke:{name}", text), 2) == pytest.approx(scores(text, extract(name.lower(), text), 2))


def test_without_pke_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("snc_search.extraction.extractors.pke_models.find_spec", lambda _: None)
    with pytest.raises(InputError, match=r"pip install git\+https://github.com/boudinfl/pke"):
        find.__wrapped__("extractor", "pke:TopicRank")
