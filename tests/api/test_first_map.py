import pytest

import snc_search
from snc_search.text.neural import onnx_minilm
from tests.support import read_rows


def test_a_first_map_needs_no_model(tmp_path):
    with pytest.raises(snc_search.SncSearchError, match="Could not load the model"):
        snc_search.search(
            read_rows(), extractors="tfidf", model=tmp_path, store=tmp_path / "store", out=tmp_path / "out"
        )
    figure = (tmp_path / "out" / "map.svg").read_text("utf-8")
    assert "Provisional" in figure
    assert "heat" in figure


def test_provisional_maps_come_first_and_leave_no_trace(tmp_path):
    options = {"extractors": "pretrained", "detectors": "leiden", "vertices": 20, "model": "words"}
    with snc_search.Workspace(tmp_path / "store") as workspace:
        job = workspace.search(read_rows(), out=tmp_path / "out", **options)
        maps = [each for each in job.events() if isinstance(each, snc_search.Mapped)]
    assert maps[0].result is None
    assert maps[-1].drawing == job.result().review.drawing
    assert "Provisional" not in (tmp_path / "out" / "map.svg").read_text("utf-8")
    bare = snc_search.search(read_rows(), store=tmp_path / "bare", out=tmp_path / "o", report=False, **options)
    assert bare.trials.equals(job.result().trials)
    assert not (tmp_path / "o" / "map.svg").exists()


def test_a_document_is_embedded_by_its_first_content_words_and_a_long_one_throughout():
    assert onnx_minilm.passages("The real-time control of 3 pumps, in a dry year.") == [
        "real-time control pumps dry year"
    ]
    assert onnx_minilm.passages("It is 42.") == ["It is 42."]
    starts = [each.split()[0] for each in onnx_minilm.passages(" ".join(f"word{number}" for number in range(280)))]
    assert starts == ["word0", "word70", "word140", "word210"]
