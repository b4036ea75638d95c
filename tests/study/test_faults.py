"""Each fault ends in recovery or a clear message, with earlier results intact."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from functools import partial

import pandas as pd
import pytest

import snc_search
from snc_search.study.execution.cache import Cache
from snc_search.study.execution.workers import Workers
from snc_search.tracking.database import local_uri
from tests.support import COMMAND, SMALL, cli, flags, mlflow_runs, read_rows


@pytest.fixture
def disk(tmp_path):
    """A small file system, and a function that changes its options."""
    (folder := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder], capture_output=True).returncode:
        pytest.skip("mounting a file system needs root")
    yield folder, lambda options: subprocess.run(["mount", "-o", f"remount,{options}", folder], check=True)
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.slow
@pytest.mark.parametrize("spare", [0, 200_000, None], ids=["full", "filling", "read-only"])
def test_a_store_that_cannot_be_written(finished, corpus_file, disk, spare, tmp_path):
    folder, remount = disk
    store = shutil.copytree(finished.store, folder / "store")
    remount("ro" if spare is None else f"size={shutil.disk_usage(folder).used + spare}")
    arguments = ["run", corpus_file, *flags(SMALL | {"extractors": "tfidf,yake"}), "--store", store, "--no-report"]
    refused = cli(*arguments, cwd=tmp_path)
    assert (refused.returncode, "Traceback" in refused.stderr) == (1, False)
    assert "Earlier results are intact" in refused.stderr
    assert "8/8" in cli("list", "--store", store).stdout

    remount("rw,size=64m")
    assert cli(*arguments, cwd=tmp_path).returncode == 0
    assert len(mlflow_runs(store, finished.name, "trial")[1]) == 8


def test_damaged_cache_entries_are_recomputed(finished, store):
    with closing(sqlite3.connect(store / "cache/stages.db")) as database, database:
        database.execute("UPDATE entries SET value = substr(value, 1, 40) WHERE rowid % 2")
    pd.testing.assert_frame_equal(snc_search.resume(out="out", report=False).trials, finished.trials)


def test_a_lost_record_is_written_again(finished, store):
    (store / "mlflow.db").write_bytes(b"damaged" * 100)
    with pytest.raises(snc_search.SncSearchError, match="move it away"):
        snc_search.resume(out="out")
    (store / "mlflow.db").unlink()
    snc_search.resume(out="out")
    assert len(mlflow_runs(store, finished.name, "trial")[1]) == 8


def test_a_copied_store_never_writes_into_the_original(finished, store, corpus_file):
    before = sorted(finished.store.rglob("*"))
    snc_search.search(corpus_file, **SMALL | {"detectors": "flpa"}, report=False)
    assert sorted(finished.store.rglob("*")) == before
    assert snc_search.resume(finished.name, report=False).out != finished.out
    assert all(run.info.artifact_uri.startswith(store.as_uri()) for run in mlflow_runs(store, finished.name, None)[1])


def test_two_searches_at_once_in_a_new_store(finished, corpus_file, tmp_path):
    command = [*COMMAND, "run", str(corpus_file), *flags(SMALL), "--no-report", "--jobs", "1", "--name"]
    searches = [subprocess.Popen([*command, name], cwd=tmp_path, stdout=subprocess.DEVNULL) for name in ("one", "two")]
    assert [search.wait(300) for search in searches] == [0, 0]
    for name in ("one", "two"):
        assert (tmp_path / "snc-results" / name / "trials.csv").read_text() == (finished.out / "trials.csv").read_text()
        assert len(mlflow_runs(tmp_path / "mlruns", name, "trial")[1]) == 8


def test_a_model_that_cannot_be_downloaded(store, corpus_file, tmp_path):
    environment = os.environ | {"HF_HOME": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    done = cli(
        "run", corpus_file, *flags(SMALL | {"extractors": "tf,keybert"}), "--no-report", "--jobs", 1, env=environment
    )
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "Could not load the model 'sentence-transformers/all-MiniLM-L6-v2'" in done.stderr
    assert "tf / cosine" in done.stdout


@pytest.mark.slow
def test_only_new_documents_are_parsed_and_embedded(store, monkeypatch):
    options = SMALL | {"extractors": "keybert", "measures": "cf", "detectors": "cnm", "report": False, "jobs": 1}
    snc_search.search(read_rows()[:60], **options)
    sent, run = {"parse": [], "answer": []}, Workers.run

    async def watched(self, cost, function, *arguments):
        if isinstance(function, partial) and function.func.__name__ in sent:
            sent[function.func.__name__] += arguments[0]
        return await run(self, cost, function, *arguments)

    monkeypatch.setattr(Workers, "run", watched)
    new = [each.text for each in snc_search.search(read_rows()[:62], **options).corpus.documents[60:]]
    assert sorted(sent["parse"]) == sorted(new)
    assert set(new) < set(sent["answer"])
    assert all(item in " ".join(new) for item in sent["answer"])


def test_clearing_the_cache_keeps_the_results(finished, store):
    assert snc_search.cache_size() > 100_000
    assert cli("cache", "--clear").returncode == 0
    assert snc_search.cache_size() == 0
    assert snc_search.compare().best.j.tolist() == [finished.best.j]
    assert len(mlflow_runs(store, finished.name, "trial")[1]) == 8


def test_clearing_the_cache_does_not_stop_work_that_is_running(store):
    with closing(Cache(store / "cache/stages.db")) as running:
        running.put({"before": 1})
        snc_search.clear_cache()
        running.put({"after": 2})
        assert running.get(["before", "after"], int) == {"after": 2}


def test_deleted_artifacts_and_an_empty_database_come_back(finished, store):
    files = sorted(path.relative_to(store) for path in store.glob("artifacts/**/*.*"))
    for damage in (lambda: shutil.rmtree(store / "artifacts"), lambda: (store / "mlflow.db").write_bytes(b"")):
        damage()
        snc_search.resume(progress=False)
        assert sorted(path.relative_to(store) for path in store.glob("artifacts/**/*.*")) == files
    assert len(mlflow_runs(store, finished.name, "trial")[1]) == 8


def test_a_damaged_corpus_is_named_and_the_first_command_mends_it(finished, store, corpus_file):
    path = store / "searches" / finished.name / "corpus.json.gz"
    path.write_bytes(path.read_bytes()[:20] + b"\xff" * 200)
    with pytest.raises(snc_search.SncSearchError, match=r"corpus\.json\.gz.*first command again"):
        snc_search.resume()
    snc_search.search(corpus_file, **SMALL, progress=False)
    assert snc_search.resume(progress=False).corpus == finished.corpus


def test_a_migration_that_fails_says_so_and_changes_nothing(store):
    local_uri(store)
    with closing(sqlite3.connect(store / "mlflow.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = 'from the future'")
    before = (store / "mlflow.db").read_bytes()
    with pytest.raises(snc_search.SncSearchError, match="could not migrate"):
        local_uri(store)
    assert (store / "mlflow.db").read_bytes() == before
