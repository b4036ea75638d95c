import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import snc_search
from snc_search.folders import Edition, write_results
from snc_search.folders.listing import LISTING
from snc_search.report.results.report_files import REPORT_FILES
from snc_search.report.results.result import TABLE_FILES
from tests.support import SMALL, mlflow_runs, read_rows

FIRST, SECOND = Edition("first"), Edition("second")


def names(folder):
    return {path.name for path in folder.iterdir()} - {LISTING}


@pytest.fixture
def out(finished, store, tmp_path):
    return shutil.copytree(finished.out, tmp_path / "snc-results" / finished.name)


def test_a_new_edition_removes_the_rest_of_the_old_and_nothing_else(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    write_results(tmp_path, {"table": "1", "map": "1", "edited": "1"}, FIRST)
    write_results(tmp_path / "inner", {"map": "1"}, Edition("first", "another trial"))
    write_results(tmp_path, {"comparison": "1"}, Edition("other"))
    write_results(tmp_path, {"table": "2"}, FIRST)
    (tmp_path / "edited").write_text("mine")
    assert names(tmp_path) == {"table", "map", "edited", "inner", "comparison", "notes.txt"}
    write_results(tmp_path, {"table": "3"}, SECOND)
    assert names(tmp_path) == {"table", "edited", "comparison", "notes.txt"}


def test_a_listing_cannot_name_a_file_outside_its_folder(tmp_path):
    write_results(tmp_path / "out", {"table": "mine"}, FIRST)
    (tmp_path / "notes.txt").write_text("mine")
    listing = json.loads((tmp_path / "out" / LISTING).read_text())
    (tmp_path / "out" / LISTING).write_text(json.dumps(listing | {"../notes.txt": listing["table"]}))
    write_results(tmp_path / "out", {"table": "2"}, SECOND)
    assert (tmp_path / "notes.txt").exists()


def test_a_file_edited_during_the_work_gets_a_neighbour(tmp_path):
    write_results(tmp_path, {"table.csv": "1"}, FIRST)
    (tmp_path / "table.csv").write_text("mine")
    assert "See table.new.csv" in write_results(tmp_path, {"table.csv": "2"}, SECOND)[0]
    assert [(tmp_path / name).read_text() for name in ("table.csv", "table.new.csv")] == ["mine", "2"]


def test_the_guard_knows_every_file_of_a_search(finished):
    assert names(finished.out) <= {*TABLE_FILES, *REPORT_FILES}


@pytest.mark.parametrize("place", [".", "snc-results/mine"])
@pytest.mark.parametrize("name", ["documents.csv", "summary.json", "map.png"])
def test_a_users_file_is_refused_before_the_search(store, corpus_file, place, name):
    Path(place).mkdir(parents=True, exist_ok=True)
    Path(place, name).write_text("mine")
    with pytest.raises(snc_search.InputError, match=f"{name}.*Choose another --out"):
        snc_search.search(corpus_file, **SMALL, seed=1, out=place, progress=False)
    assert Path(place, name).read_text() == "mine"
    assert len(snc_search.searches()) == 1


def test_a_line_added_to_a_result_is_kept(out):
    with (out / "communities.csv").open("a") as file:
        file.write("my note\n")
    with pytest.raises(snc_search.InputError, match=r"communities\.csv, which has been changed"):
        snc_search.resume(progress=False)
    assert (out / "communities.csv").read_text().endswith("my note\n")


def test_another_search_leaves_no_old_map_or_analysis(out, corpus_file):
    other = snc_search.rebuild(rank=3, progress=False)
    summary = json.loads((other.out / "summary.json").read_text())
    assert (summary["best"]["rank"], summary["best"]["communities"]) == (3, len(summary["communities"]))
    snc_search.analyse(out=out / "analyses", progress=False)
    snc_search.search(corpus_file, **SMALL, seed=1, out=out, report=False, progress=False)
    assert names(out) == set(TABLE_FILES)


def test_no_report_strips_nothing_from_a_finished_search(out, finished, store):
    snc_search.resume(report=False, progress=False)
    client, (summary,) = mlflow_runs(store, finished.name, "summary")
    for path in out / "summary.json", Path(client.download_artifacts(summary.info.run_id, "summary.json")):
        assert "contenders" in json.loads(path.read_text())
    assert names(out) == names(finished.out)


def test_a_table_that_is_open_in_excel_does_not_end_the_search(out, corpus_file, monkeypatch, capfd):
    replace = Path.replace

    def as_on_windows(source, target):
        if Path(target) == out / "trials.csv":
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        result = snc_search.search(corpus_file, **SMALL, seed=1, out=out, report=False, progress=False)
    assert "open in another program" in capfd.readouterr().err
    assert pd.read_csv(out / "trials.new.csv").j[0] == pytest.approx(result.best.j)
    snc_search.resume(report=False, progress=False)
    assert names(out) == set(TABLE_FILES)


def test_results_among_the_texts_are_not_read_as_texts(finished, tmp_path):
    folder = shutil.copytree(finished.out, tmp_path / "texts")
    for number, row in enumerate(read_rows()[:3]):
        (folder / f"{number}.txt").write_text(row["text"])
    assert len(snc_search.inspect(folder).corpus.documents) == 3
