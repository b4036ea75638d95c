"""The ways of very large corpora and maps, on small ones."""

import numpy as np
import pytest

import snc_search
from snc_search.analysis import resampling
from snc_search.study.execution import portions
from tests.support import SMALL, read_rows

OPTIONS = {"detectors": "leiden", "vertices": 20, "model": "words", "progress": False}


@pytest.fixture
def searched(tmp_path):
    return lambda rows, name, **options: snc_search.search(
        rows, store=tmp_path / name, out=tmp_path / f"{name}-out", **options
    )


@pytest.fixture
def three_portions(monkeypatch):
    def shrink():
        monkeypatch.setattr(portions, "LARGE_TOKENS", 1_000)
        monkeypatch.setattr(portions, "PORTION_TOKENS", 8_000)
        monkeypatch.setattr(portions, "KEPT_IN_ALL", 0)

    return shrink


def test_portions_give_each_document_the_phrases_that_the_whole_does(searched, three_portions):
    options = SMALL | {"extractors": "tf", "progress": False, "report": False}
    whole = searched(read_rows(), "whole", **options).featured.outcome.extraction
    three_portions()
    parted = searched(read_rows(), "parted", **options).featured.outcome.extraction
    assert parted.phrases == whole.phrases
    assert (parted.candidates.max(), whole.candidates.max() > portions.FEWEST_KEPT) == (portions.FEWEST_KEPT, True)


@pytest.mark.slow
def test_a_few_labelled_documents_teach_every_portion(searched, three_portions, monkeypatch):
    three_portions()
    monkeypatch.setattr(resampling, "MOST_DOCUMENTS", 100)
    rows = [row if number < 36 else row | {"keyphrases": []} for number, row in enumerate(read_rows())]
    result = searched(rows, "taught", **OPTIONS)
    hf1 = result.trials.set_index("extractor").hf1
    assert hf1.learned > hf1.pretrained > hf1.tfidf
    assert (result.trial(None, 1).outcome.extraction.candidates > 0).all()
    assert result.has_themes
    assert result.documents.community.notna().mean() > 0.95


def test_a_large_maps_interval_needs_no_null_models_for_resamples(searched, monkeypatch):
    monkeypatch.setattr(resampling, "LARGE_MAP", 10)
    result = searched(read_rows(), "large", **OPTIONS, extractors="pretrained")
    (winner,) = result.evidence.contenders
    assert winner.low < result.best.j < winner.high
    assert np.median(result.edges.survival) > 0
