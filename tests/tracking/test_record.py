import shutil
from collections import Counter

import pytest
from mlflow import MlflowClient

import snc_search
from tests.support import SMALL, mlflow_runs


def test_a_trial_run_holds_its_parameters_and_every_stages_metrics(finished):
    runs = mlflow_runs(finished.store, finished.name, "trial")[1]
    assert [run.data.metrics["j"] for run in runs] == finished.trials.j.tolist()
    best = runs[0]
    for metric in (
        "f1",
        "pf1",
        "hf1",
        "mcc",
        "threshold",
        "null_threshold",
        "ri",
        "ri_se",
        "q",
        "vertices",
        "edges",
    ):
        assert best.data.metrics[metric] == pytest.approx(finished.best[metric])
    expected = {"extractor": finished.best.extractor, "tf.n": "3", "seed": "2026", "dataset": "cities"}
    assert expected.items() <= best.data.params.items()
    assert best.inputs.dataset_inputs[0].dataset.name == "cities"
    assert best.data.tags["version.spacy"].startswith("3.8")


def test_each_stages_artifacts_are_held_once(finished):
    client, runs = mlflow_runs(finished.store, finished.name, None)
    files = Counter(file.path for run in runs for file in client.list_artifacts(run.info.run_id))
    expected = {
        "keyphrases.csv": 2,
        "document-term.csv": 2,
        "term-term.csv": 4,
        "network.csv": 4,
        "communities.csv": 4 + 1,
    }
    assert (expected | {"trials.csv": 1, "network.graphml": 1, "report.html": 1, "map.pdf": 1}).items() <= files.items()


def test_an_experiment_deleted_in_the_ui_comes_back(finished, store):
    client, runs = mlflow_runs(store, finished.name, "trial")
    client.delete_experiment(runs[0].info.experiment_id)
    snc_search.resume(out="out")
    assert len(mlflow_runs(store, finished.name, "trial")[1]) == 8


def test_two_searches_of_one_name_never_share_an_experiment(corpus_file, store, tmp_path):
    server = f"sqlite:///{shutil.copy(store / 'mlflow.db', tmp_path / 'team.db')}"
    for seed in (1, 2):
        shutil.rmtree(store / "searches" / "same", ignore_errors=True)
        options = {"seed": seed, "name": "same", "tracking_uri": server, "report": False, "progress": False}
        assert not snc_search.search(corpus_file, **SMALL, **options).unsent
    for client in (mlflow_runs(store, "same", "trial")[0], MlflowClient(server, server)):
        experiments = client.search_experiments(filter_string="name LIKE 'same%'")
        winners = [client.search_runs([each.experiment_id], "metrics.rank = 1") for each in experiments]
        assert list(map(len, winners)) == [1, 1]
