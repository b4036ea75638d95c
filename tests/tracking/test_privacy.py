import pytest

from snc_search.tracking.privacy import local_paths, without_paths, without_texts
from snc_search.tracking.records import RunRecord
from snc_search.tracking.server_experiment import experiment_name

WITH_TEXTS = ["documents.csv", "dropped.csv", "report.html", "edges.csv", "keyphrases.csv", "a later file.csv"]
WITHOUT_TEXTS = ["trials.csv", "trends.csv", "group-phrases.csv", "references.bib", "map.png", "timeline.svg"]


def record(kind, files, params=None, **metrics):
    return RunRecord("key", "name", params or {}, metrics, {"kind": kind}, artifacts=lambda: files)


def sent(kind, names, **metrics):
    return list(without_texts(record(kind, dict.fromkeys(names, ""), **metrics), ()).artifacts())


@pytest.mark.parametrize(("kind", "folder"), [("summary", ""), ("trial", ""), ("revision", "edited/")])
def test_a_server_gets_only_the_files_that_are_known_to_hold_no_texts(kind, folder):
    names = [folder + name for name in [*WITH_TEXTS, "communities.csv", *WITHOUT_TEXTS]]
    assert sent(kind, names) == [folder + name for name in WITHOUT_TEXTS]


def test_a_stages_communities_are_only_phrases():
    assert sent("stage", ["communities.csv", "document-term.csv", *WITH_TEXTS]) == ["communities.csv"]


def test_the_messages_of_failed_trials_stay_here():
    assert sent("summary", ["trials.csv", "map.png"], failed_trials=1) == ["map.png"]


def test_a_models_folder_is_sent_by_its_last_name(tmp_path):
    folder = str(tmp_path / "my-model")
    paths = local_paths([folder, "sentence-transformers/all-MiniLM-L6-v2", 3])
    assert paths == (folder,)
    run = record("summary", {"trials.csv": f"keybert(model={folder})", "map.png": b""}, {"model": folder})
    assert without_paths(run, paths).params == {"model": "my-model"}
    assert list(without_texts(run, paths).artifacts()) == ["map.png"]


def test_an_experiment_on_databricks_is_named_by_a_path(monkeypatch):
    assert experiment_name("http://127.0.0.1:5000", "cities") == "cities"
    assert experiment_name("databricks", "cities") == "/Shared/cities"
    monkeypatch.setenv("SNC_SEARCH_DATABRICKS_FOLDER", "/Users/me/")
    assert experiment_name("databricks://profile", "cities") == "/Users/me/cities"
