"""The two ways into the store's database, and databases of other MLflow versions."""

import lzma
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from mlflow import MlflowClient

import snc_search
from snc_search.tracking.database import schema_revision
from snc_search.tracking.ledgers.tables import TESTED_REVISIONS
from tests.support import mlflow_runs


def record_of(store, name):
    """All that the client reads of a search, with each run's id replaced by its name."""
    client, runs = mlflow_runs(store, name, None)
    held = [sorted(client.get_experiment(runs[0].info.experiment_id).tags.items())]
    for run in sorted(runs, key=lambda run: run.info.run_name):
        info, data = run.info, run.data
        held += [info.run_name, info.status, info.end_time - info.start_time, info.artifact_uri]
        held += [sorted(each.items()) for each in (data.params, data.metrics)]
        held += [sorted(pair for pair in data.tags.items() if pair[0] != "snc.written.description")]
        held += [each.dataset.to_dictionary() for each in run.inputs.dataset_inputs]
        held += sorted(file.path for file in client.list_artifacts(info.run_id))
    held[0] = [pair for pair in held[0] if pair[0] != "snc.written.description"]  # a digest of links with ids
    texts = [str(each).replace(store.as_uri(), "") for each in held]
    for run in runs:
        texts = [text.replace(run.info.run_id, run.info.run_name) for text in texts]
    return texts


def test_the_tables_hold_what_the_client_would_write(finished, store, monkeypatch):
    """When this passes on a new revision of MLflow's schema, it may be added to `TESTED_REVISIONS`."""

    def logged_afresh(folder, revisions):
        copy = shutil.copytree(store, store.with_name(folder), ignore=shutil.ignore_patterns("mlflow.db", "artifacts"))
        monkeypatch.setattr("snc_search.tracking.store_experiments.TESTED_REVISIONS", revisions)
        snc_search.resume(store=copy, progress=False)
        return record_of(copy, finished.name)

    assert logged_afresh("tables", {schema_revision(store)}) == logged_afresh("client", set())


@pytest.mark.slow
def test_an_older_mlflows_database_is_migrated_with_its_runs(finished, store):
    """MLflow 3.1.4 made it, with one experiment and one run."""
    older = lzma.decompress(Path(__file__).with_name("mlflow_3_1.db.xz").read_bytes())
    (store / "mlflow.db").write_bytes(older)
    revision = schema_revision(store)
    assert revision not in TESTED_REVISIONS

    snc_search.resume(progress=False)
    assert schema_revision(store) != revision
    assert [run.data.metrics["j"] for run in mlflow_runs(store, finished.name, "trial")[1]] == list(finished.trials.j)
    (own,) = mlflow_runs(store, "my own", None)[1]
    assert (own.info.run_name, own.data.metrics) == ("earlier", {"accuracy": 0.75})
    assert own.info.artifact_uri.startswith("s3://bucket/mine")
    assert (store / f"mlflow.db.before-upgrade-{revision}").exists()


def test_logging_through_the_client_leaves_the_caller_as_it_was(finished, store, tmp_path):
    team = f"sqlite:///{shutil.copy(store / 'mlflow.db', tmp_path / 'team.db')}"
    client = MlflowClient(team, team)
    client.delete_experiment(client.get_experiment_by_name(finished.name).experiment_id)
    program = f"""
import os, sys
before = dict(os.environ)
import snc_search
assert not snc_search.resume(tracking_uri={team!r}, progress=False).unsent
print(set(before.items()) ^ set(os.environ.items()), "mlflow" in sys.modules)"""
    plain = {name: value for name, value in os.environ.items() if not name.startswith("MLFLOW")}
    ended = subprocess.run([sys.executable, "-c", program], env=plain, capture_output=True, text=True)
    assert ended.stdout == "set() False\n", ended.stderr
    assert client.get_experiment_by_name(finished.name).lifecycle_stage == "active"
