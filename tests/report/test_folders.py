import shutil

import pytest

import snc_search
from snc_search.folders import LISTING, write_results
from tests.support import SMALL, read_rows


def names(folder):
    return {path.name for path in folder.iterdir()} - {LISTING}


def test_a_new_edition_removes_the_rest_of_the_old_and_nothing_else(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    write_results(tmp_path, {"table": "1", "map": "1"}, "first")
    write_results(tmp_path, {"comparison": "1"}, "other")
    write_results(tmp_path, {"table": "2"}, "first")
    assert names(tmp_path) == {"table", "map", "comparison", "notes.txt"}
    write_results(tmp_path, {"table": "3"}, "second")
    assert names(tmp_path) == {"table", "comparison", "notes.txt"}


def test_a_listing_cannot_name_a_file_outside_its_folder(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / LISTING).write_text('{"table": "first", "../notes.txt": "first"}')
    write_results(tmp_path / "out", {"table": "2"}, "second")
    assert (tmp_path / "notes.txt").exists()


@pytest.mark.parametrize("name", ["documents.csv", "summary.json", "map.png"])
def test_a_users_file_is_never_overwritten(store, finished, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(snc_search.InputError, match=f"{name}.*Choose another --out"):
        snc_search.resume(finished.name, out=tmp_path, progress=False)
    assert (tmp_path / name).read_text() == "mine"


def test_another_search_leaves_no_old_map(store, finished, corpus_file, tmp_path):
    out = shutil.copytree(finished.out, tmp_path / "out")
    snc_search.search(corpus_file, **SMALL, out=out, report=False, progress=False)
    assert "report.html" in names(out)
    snc_search.search(corpus_file, **SMALL, seed=1, out=out, report=False, progress=False)
    assert names(out) == {"trials.csv", "summary.json", "network.graphml"}


def test_results_among_the_texts_are_not_read_as_texts(finished, tmp_path):
    folder = shutil.copytree(finished.out, tmp_path / "texts")
    for number, row in enumerate(read_rows()[:3]):
        (folder / f"{number}.txt").write_text(row["text"])
    assert len(snc_search.inspect(folder).corpus.documents) == 3
