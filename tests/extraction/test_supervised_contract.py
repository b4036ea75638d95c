"""What every supervised extractor promises: it learns, and never from the document that it scores."""

from functools import cache

import numpy as np
import pytest

from snc_search.errors import UnsupportedError
from snc_search.extraction.hf1 import hf1_scores
from snc_search.methods import BUILT_IN, find
from snc_search.study.definition.pipeline import Step
from snc_search.text.stemming import gold_keys
from tests.support import extract, model_inputs, read_rows, scores, text_of

LABELLED = 60
TWIN, UNLABELLED, EMPTY = LABELLED, LABELLED + 1, LABELLED + 2


@pytest.fixture(scope="module")
def text():
    texts = [row["text"] for row in read_rows()]
    return text_of(*texts[:LABELLED], texts[0], texts[LABELLED], "", "?! ...", "東京 の 気候", "")


@pytest.fixture(scope="module")
def gold(text):
    keys = gold_keys([row["keyphrases"] for row in read_rows()[:LABELLED]])
    return padded(text, [*keys, keys[0]])


@pytest.fixture(scope="module")
def ranking(learn, text, gold):
    return learn(text, gold)


def padded(text, gold):
    return gold + [[]] * (len(text.documents) - len(gold))


@pytest.fixture(
    scope="module", params=[name for name in BUILT_IN["extractor"] if "gold" in find("extractor", name).needs]
)
def step(request):
    return Step.of("extractor", request.param)


@pytest.fixture(scope="module")
def learn(step):
    @cache
    def inputs(text):
        return model_inputs(step, text)

    return lambda text, gold, seed=0, *part: step(text, *inputs(text), gold, seed, *part)


@pytest.mark.parametrize("rival", ["tfidf", "kpminer", "yake", "singlerank", "positionrank", "keybert"])
def test_it_beats_the_unsupervised_extractors(text, gold, ranking, rival):
    assert hf1_scores(text, ranking, gold).hf1.mean() > hf1_scores(text, extract(rival, text), gold).hf1.mean()


def test_random_gold_cannot_be_learned(learn, text, ranking):
    random = np.random.default_rng(0)
    words = [[key for key in scores(text, ranking, each) if " " not in key] for each in range(LABELLED)]
    draws = [padded(text, [random.choice(each, 5, replace=False).tolist() for each in words]) for _ in range(4)]
    chance = np.mean([5 / len(each) for each in words])
    # One draw's F1 has a standard error of 0.02.
    assert np.mean([hf1_scores(text, learn(text, gold), gold).f1 for gold in draws]) < chance + 0.03


@pytest.mark.parametrize(("changed", "keep"), [([0], 20), ([TWIN], 20), ([0, TWIN], 0)])
def test_a_documents_gold_never_reaches_its_scores(learn, text, gold, ranking, changed, keep):
    worst = list(scores(text, ranking))[::-1][:keep]
    other = learn(text, [worst if number in changed else keys for number, keys in enumerate(gold)])
    assert scores(text, other, 0) == scores(text, ranking, 0)
    assert scores(text, other, TWIN) == scores(text, ranking, TWIN)
    assert not np.array_equal(other.score, ranking.score)


def test_every_document_with_words_is_ranked(ranking):
    assert set(ranking.document) == {*range(UNLABELLED + 1), EMPTY + 2}


def test_each_key_comes_once_per_document_best_first(text, ranking):
    pairs = list(zip(ranking.document.tolist(), text.key_strings(ranking), strict=True))
    assert len(set(pairs)) == len(pairs)
    order = list(zip(ranking.document, -ranking.score, ranking.start, ranking.length, strict=True))
    assert order == sorted(order)
    assert np.array_equal(text.sentence[ranking.start], text.sentence[ranking.end - 1])


def test_the_seed_changes_no_score(learn, text, gold, ranking):
    assert np.array_equal(learn(text, gold, seed=1).score, ranking.score)


def test_thirty_labelled_documents_teach_the_rest(learn, text, gold):
    taught = learn(text, padded(text, gold[:30]))
    rest = padded(text, [[]] * 30 + gold[30:LABELLED])
    assert hf1_scores(text, taught, rest).hf1.mean() > hf1_scores(text, extract("tfidf", text), rest).hf1.mean()


@pytest.mark.parametrize("documents", [["roof"], ["roof", "", "wall"], ["roof", "Roof", "a cool roof"]])
def test_one_gold_phrase_is_enough_to_rank(learn, documents):
    text = text_of(*documents)
    ranked = set(learn(text, [["roof"]] * len(documents)).document)
    assert ranked == {number for number, document in enumerate(documents) if document}


@pytest.mark.parametrize("documents", [[""], ["...", "the of"], ["Cool roofs help.", "Trees give shade."]])
def test_gold_that_is_in_no_text_is_unsupported(learn, documents):
    with pytest.raises(UnsupportedError, match="nothing to learn from"):
        learn(text_of(*documents), [["absent phrase"]] * len(documents))


def test_it_declares_itself(step):
    method = step.method
    assert method.summary.startswith("Supervised")
    assert "gold" in method.needs
    assert all(method.checked(key, each.default) == each.default for key, each in method.parameters.items())
