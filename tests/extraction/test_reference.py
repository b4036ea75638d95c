"""Agreement with pke and with the paper, on the paper's corpora."""

import csv
import gzip
import json
from functools import cache

import pytest

from snc_search.extraction.hf1 import hf1_scores
from snc_search.text.stemming import gold_keys
from tests.support import extract, read_rows, scores, text_of

CLASSIC = ["tf", "tfidf", "kpminer", "yake", "textrank", "singlerank", "positionrank"]


@cache
def parsed(data, corpus):
    rows = read_rows(data / "benchmarks" / f"{corpus}.jsonl")
    text = text_of(*(" ".join(row["text"].split()) for row in rows))
    return [row["id"] for row in rows], text, gold_keys([row["keyphrases"] for row in rows])


@pytest.mark.parametrize("name", CLASSIC)
def test_candidate_scores_are_pkes(data, name):
    ids, text, _ = parsed(data, "semeval2017")
    ranking = extract(name, text)
    reference = json.loads(gzip.decompress((data / "reference" / "pke-scores-semeval2017.json.gz").read_bytes()))
    for identifier, expected in reference.items():
        found = {key: abs(score) for key, score in scores(text, ranking, ids.index(identifier)).items()}
        assert found == pytest.approx(expected[name], rel=1e-9)


@pytest.mark.parametrize(
    "corpus",
    [
        "semeval2017",
        *(pytest.param(name, marks=pytest.mark.slow) for name in ("inspec", "500n-kpcrowd", "nus")),
    ],
)
def test_hf1_is_as_expected(data, corpus):
    _, text, gold = parsed(data, corpus)
    rows = csv.DictReader((data / "reference" / "hf1.csv").read_text().splitlines())
    expected = {row["extractor"]: row["expected_on_our_copy"] for row in rows if row["corpus"] == corpus}
    found = {name: hf1_scores(text, extract(name, text), gold).hf1.mean() for name in CLASSIC}
    assert found == pytest.approx({name: float(expected[name]) for name in CLASSIC}, abs=0.005)
