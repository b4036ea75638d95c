"""The supervised extractor learns, and never from the document that it scores."""

from functools import cache

import numpy as np
import pytest

from snc_search.errors import UnsupportedError
from snc_search.extraction.keyness import keyness
from snc_search.extraction.learned.extractor import learned
from snc_search.extraction.learned.labels import Labels
from snc_search.extraction.learned.novelty import favour_new_words
from snc_search.extraction.learned.shortlist import shortlist
from snc_search.extraction.near_copies import near_copies
from snc_search.extraction.ranking import joined
from snc_search.methods import find
from snc_search.text.encoder import answer
from snc_search.text.stemming import gold_keys
from snc_search.text.text import Spans
from tests.support import FLOAT32, MINILM, extract, read_rows, scores, text_of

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
def ranking(text, gold):
    return learn(text, gold)


def padded(text, gold):
    return gold + [[]] * (len(text.documents) - len(gold))


@cache
def vectors_of(text):
    method = find("extractor", "learned")
    work = method.prepare(text, **{name: each.default for name, each in method.parameters.items()})
    return answer(work.function, MINILM, FLOAT32, work.items)


def learn(text, gold, seed=0):
    return learned(text, vectors_of(text), gold, seed)


@pytest.mark.parametrize("rival", ["tfidf", "kpminer", "yake", "singlerank", "positionrank", "keybert"])
def test_it_beats_the_unsupervised_extractors(text, gold, ranking, rival):
    assert keyness(text, ranking, gold).hf1.mean() > keyness(text, extract(rival, text), gold).hf1.mean()


def test_random_gold_cannot_be_learned(text, ranking):
    random = np.random.default_rng(0)
    words = [[key for key in scores(text, ranking, each) if " " not in key] for each in range(LABELLED)]
    draws = [padded(text, [random.choice(each, 5, replace=False).tolist() for each in words]) for _ in range(4)]
    chance = np.mean([5 / len(each) for each in words])
    # One draw's F1 has a standard error of 0.02.
    assert np.mean([keyness(text, learn(text, gold), gold).f1 for gold in draws]) < chance + 0.03


@pytest.mark.parametrize(("changed", "keep"), [([0], 20), ([TWIN], 20), ([0, TWIN], 0)])
def test_a_documents_gold_never_reaches_its_scores(text, gold, ranking, changed, keep):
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


def test_the_seed_settles_the_scores(text, gold, ranking):
    assert np.array_equal(learn(text, gold).score, ranking.score)
    assert not np.array_equal(learn(text, gold, seed=1).score, ranking.score)


def test_thirty_labelled_documents_teach_the_rest(text, gold):
    taught = learn(text, padded(text, gold[:30]))
    rest = padded(text, [[]] * 30 + gold[30:LABELLED])
    assert keyness(text, taught, rest).hf1.mean() > keyness(text, extract("tfidf", text), rest).hf1.mean()


@pytest.mark.parametrize("documents", [["roof"], ["roof", "", "wall"], ["roof", "Roof", "a cool roof"]])
def test_one_gold_phrase_is_enough_to_rank(documents):
    text = text_of(*documents)
    ranked = set(learn(text, [["roof"]] * len(documents)).document)
    assert ranked == {number for number, document in enumerate(documents) if document}


@pytest.mark.parametrize("documents", [[""], ["...", "the of"], ["Cool roofs help.", "Trees give shade."]])
def test_gold_that_is_in_no_text_is_unsupported(documents):
    with pytest.raises(UnsupportedError, match="nothing to learn from"):
        extract("learned", text_of(*documents), [["absent phrase"]] * len(documents))


def test_a_long_document_keeps_only_its_most_plausible_candidates(gold):
    text = text_of(*(row["text"] for row in read_rows()[:10]))
    assert set(np.bincount(extract("learned", text, gold[:10], candidates=15).document)) == {15}


def test_a_phrase_that_repeats_a_better_one_falls_behind():
    text = text_of("cool roofs and trees")
    cool_roofs_roofs_trees = Spans(np.array([0, 1, 3]), np.array([2, 1, 1]))
    _, roofs, trees = favour_new_words(text, cool_roofs_roofs_trees, np.array([0.8, 0.5, 0.4]))
    assert roofs < trees == 0.4


def test_it_declares_itself():
    method = find("extractor", "learned")
    assert method.summary.startswith("Supervised")
    assert method.labelled == 30
    assert all(method.checked(key, each.default) == each.default for key, each in method.parameters.items())


def test_sharing_the_folds_among_workers_changes_nothing(text, gold, ranking):
    shares = [learned(text, vectors_of(text), gold, 0, slice(first, None, 3)) for first in range(3)]
    assert all(0 < len(share) < len(ranking) for share in shares)
    np.testing.assert_equal(vars(joined(shares)), vars(ranking))


def test_near_copies_share_a_fold():
    texts = [row["text"] for row in read_rows()[:20]]
    text = text_of(*texts, *(f"{each} Indeed." for each in texts), *(each[: len(each) * 3 // 4] for each in texts))
    assert near_copies(text).tolist() == list(range(20)) * 3
    candidates = shortlist(text, 3, 50).candidates
    folds = Labels.of(text, candidates, [[]] * 60, seed=0).fold
    assert len(set(zip(candidates.document % 20, folds, strict=True))) == 20
