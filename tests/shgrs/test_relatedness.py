import csv
import json
from math import log

import nltk
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import snc_search
from snc_search.shgrs.direct import UNKNOWN, direct
from snc_search.shgrs.relatedness import PARAPHRASE, Mfssr
from snc_search.shgrs.wordnet import find_wordnet
from tests.support import cli


def test_information_content(words):
    leaf = next(each for each in words.senses["aardvark n"])
    relatives = (
        len(words.lemmas[leaf].split()) - 1 + len(words.links["parents"][leaf]) + len(words.links["wholes"][leaf])
    )
    assert words.content[leaf] == pytest.approx(1 - log(1 + relatives) / log(82_115))
    assert words.content[words.senses["entity n"][0]] == pytest.approx(0, abs=1e-4)


@given(
    synsets=st.lists(st.integers(60_000, 60_400) | st.integers(0, 117_000), min_size=1, max_size=12),
    floor=st.sampled_from([0, 0.5, 0.8]),
)
def test_direct_relatedness_is_the_formula(words, synsets, floor):
    def plain(a, b):
        common = set(words.links["ancestors"][a]) & set(words.links["ancestors"][b])
        value = a == b or min(
            1, 2 * max(words.content[list(common)], default=0) / (words.content[a] + words.content[b])
        )
        return value * (value >= floor)

    expected = [[plain(a, b) for b in synsets] + [0] for a in synsets]
    assert direct(words, synsets, [*synsets, UNKNOWN], floor) == pytest.approx(np.array(expected, float), abs=1e-6)


@pytest.mark.parametrize("local", [False, True])
def test_words_and_phrases(words, local):
    related = Mfssr(words, local=local).phrases
    assert [related("car", "automobiles"), related("Zxqv", "zxqv")] == pytest.approx([1, 1])
    assert related("car", "zxqv") == 0
    assert related("geese", "duck") == pytest.approx(related("duck", "geese"))
    assert 1 > related("geese", "duck") > related("geese", "sonnet")
    assert related("red wooden car", "sad legal automobile") == pytest.approx(0.7)  # the heads alone agree
    assert related("red wooden car", "red legal automobile") == pytest.approx(0.7 + 0.3 / 2)


@pytest.mark.parametrize("method", ["mfssr", "embedding", "blend"])
def test_every_method_orders_words_and_sentences_alike(wordnet, method):
    sentence = "The doctor bought a new car."
    pairs = [
        (sentence, sentence),
        (sentence, "A physician purchased a new automobile."),
        (sentence, "Rain fell on the hills."),
    ]
    pairs += [("boat", "ship"), ("boat", "grammar")]
    same, paraphrase, unrelated, near, far = snc_search.relate_pairs(pairs, method=method)
    assert same == pytest.approx(1, abs=1e-3)
    assert same >= paraphrase > PARAPHRASE > unrelated >= 0
    assert near > far


def test_a_word_that_wordnet_lacks_is_judged_by_its_embedding(wordnet):
    assert snc_search.relate("bitcoin", "cryptocurrency") == snc_search.relate(
        "bitcoin", "cryptocurrency", method="embedding"
    )


def test_the_command(wordnet, tmp_path):
    (tmp_path / "pairs.csv").write_text("First;Second;Note\ncar;automobile;x\n\nNA;=sonnet;y\n")
    found = json.loads(cli("relate", "--pairs", tmp_path / "pairs.csv", "--method", "mfssr", "--json").stdout)[
        "relatedness"
    ]
    assert (len(found), found[0]) == (2, 1)
    assert cli("relate", "car", "automobile", "--method", "mfssr").stdout == "1.000\n"
    assert cli("relate", "car").returncode == 2


def test_without_wordnet_the_message_says_how_to_get_it(monkeypatch, tmp_path):
    with pytest.raises(snc_search.InputError, match="not a WordNet folder"):
        find_wordnet(tmp_path)
    monkeypatch.delenv("WNSEARCHDIR", raising=False)
    monkeypatch.setenv("SNC_SEARCH_DOWNLOADS", str(tmp_path))
    monkeypatch.setattr("snc_search.shgrs.wordnet.SYSTEM_FOLDERS", [])
    monkeypatch.setattr(nltk.data, "path", [])
    monkeypatch.setattr(nltk, "download", lambda *_, **__: False)
    with pytest.raises(snc_search.InputError, match="wordnet-base"):
        snc_search.search("example", measures="mfssr")


@pytest.mark.parametrize(
    ("name", "method", "least"), [("mc30", "mfssr", 0.84), ("mc30", "blend", 0.89), ("wordsim353", "blend", 0.58)]
)
def test_agreement_with_human_ratings(data, wordnet, name, method, least):
    path = data / "relatedness" / f"{name}.csv"
    ratings = [float(row["score"]) for row in csv.DictReader(path.read_text().splitlines())]
    assert np.corrcoef(snc_search.relate_pairs(path, method=method), ratings)[0, 1] >= least


@pytest.mark.slow
def test_paraphrases(data, wordnet):
    rows = list(csv.DictReader((data / "relatedness/mrpc_test.csv").read_text().splitlines()))
    found = snc_search.relate_pairs([(row["sentence1"], row["sentence2"]) for row in rows], method="mfssr")
    assert (
        np.mean([(value >= PARAPHRASE) == (row["label"] == "1") for value, row in zip(found, rows, strict=True)])
        >= 0.69
    )
