import csv
from collections import Counter
from pathlib import Path

import pooch
import pytest

from snc_search.corpus.datasets.benchmarks import BENCHMARKS, benchmark
from snc_search.corpus.loading import load
from snc_search.errors import SncSearchError
from tests.support import read_rows


@pytest.mark.parametrize("name", BENCHMARKS)
def test_an_archive_gives_its_documents(data, name, tmp_path, monkeypatch):
    monkeypatch.setenv("SNC_SEARCH_DOWNLOADS", str(tmp_path))
    (tmp_path / "benchmarks").symlink_to(data / "benchmarks" / "archives")
    listed = csv.DictReader((data / "benchmarks" / "sources.tsv").read_text().splitlines(), delimiter="\t")
    documents = load(name).documents
    assert len(documents) == next(int(row["documents"]) for row in listed if row["name"] == name)
    if (copy := data / "benchmarks" / f"{name}.jsonl").exists():
        expected = {row["id"]: (" ".join(row["text"].split()), len(row["keyphrases"])) for row in read_rows(copy)}
        assert {each.id: (each.text, len(each.keyphrases)) for each in benchmark(name)} == expected


def download_junk(url, path, _):
    Path(path).write_text("junk")


def test_a_download_with_the_wrong_hash_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("SNC_SEARCH_DOWNLOADS", str(tmp_path))
    monkeypatch.setattr(pooch.core, "choose_downloader", lambda *_, **__: download_junk)
    with pytest.raises(SncSearchError, match="Could not download kdd"):
        load("kdd")
    assert not list((tmp_path / "benchmarks").iterdir())


def test_the_example_has_six_topics_and_says_who_labelled_it():
    assert list(Counter(row["label"] for row in read_rows()).values()) == [25] * 6
    assert load("example").gold_source == "model-labelled"
