import re
import shutil
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
from mlflow import MlflowClient

import snc_search
from snc_search.api.workspace import Workspace
from snc_search.study.store import Store
from snc_search.tracking.advice import log_advice
from snc_search.tracking.revisions import log_revision
from snc_search.tracking.store_experiments import ranking_page
from snc_search.tracking.subjects import search_subject
from snc_search.tracking.tracker import Tracker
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


def test_each_stages_artifacts_are_held_once_and_the_winners_again(finished):
    client, runs = mlflow_runs(finished.store, finished.name, None)
    files = Counter(file.path for run in runs for file in client.list_artifacts(run.info.run_id))
    expected = {
        "keyphrases.csv": 2 + 1,
        "document-term.csv": 2,
        "term-term.csv": 4,
        "network.csv": 4,
        "communities.csv": 4 + 1,
    }
    assert (expected | {"trials.csv": 1, "network.graphml": 1, "report.html": 2, "map.pdf": 1}).items() <= files.items()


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


def files_of(client, run):
    return {file.path for file in client.list_artifacts(run.info.run_id)}


def test_every_trial_has_its_own_name_its_time_and_links_to_its_files(finished):
    client, runs = mlflow_runs(finished.store, finished.name, "trial")
    best = finished.best
    assert runs[0].info.run_name == f"#1 {best.extractor} / {best.measure} / {best.detector}"
    assert files_of(client, runs[0]) == {"map.png", "report.html", "keyphrases.csv"}
    keyphrases = pd.read_csv(client.download_artifacts(runs[0].info.run_id, "keyphrases.csv"))
    assert keyphrases.title.tolist() == [document.title for document in finished.corpus.documents]
    for run in runs:
        seconds = [run.data.metrics[f"{stage}_seconds"] for stage in ("extractor", "selection", "measure", "detector")]
        assert min(seconds) > 0
        assert run.info.end_time - run.info.start_time == pytest.approx(sum(seconds) * 1000, abs=1)
        description = run.data.tags["mlflow.note.content"]
        assert f"keyphrases by {run.data.params['extractor']}," in description
        linked = {file: client.get_run(id) for id, file in re.findall(r"runs/(\w+)/artifacts/([^)]+)", description)}
        assert {"keyphrases.csv", "document-term.csv", "network.csv"} <= set(linked)
        for file, holder in linked.items():
            assert file in files_of(client, holder)
            assert holder.data.params.items() <= run.data.params.items()


def test_a_winner_that_is_overtaken_gives_up_its_map(corpus_file, store):
    options = SMALL | {"extractors": None, "space": {"sampler": "random", "extractors": ["tf", "singlerank"]}}
    first = snc_search.search(corpus_file, **options, trials=1, name="growing", progress=False)
    later = snc_search.resume("growing", trials=8, report=False, progress=False)
    assert later.best.pipeline != first.best.pipeline
    client, runs = mlflow_runs(store, "growing", "trial")
    assert [files_of(client, run) for run in runs] == [{"keyphrases.csv"}, *[set()] * 7]


def test_what_a_user_renames_is_still_found_and_keeps_its_new_name(finished, store):
    client, runs = mlflow_runs(store, finished.name, "trial")
    page = ranking_page(Store(store), [finished.name])
    client.rename_experiment(runs[0].info.experiment_id, "for the thesis")
    client.update_run(runs[0].info.run_id, name="my favourite")
    snc_search.resume(progress=False)
    assert ranking_page(Store(store), [finished.name]) == ranking_page(Store(store), ["for the thesis"]) == page
    assert client.get_experiment_by_name(finished.name) is None
    names = [run.info.run_name for run in mlflow_runs(store, "for the thesis", "trial")[1]]
    assert names == ["my favourite", *(run.info.run_name for run in runs[1:])]
    with pytest.raises(snc_search.InputError, match="nowhere"):
        ranking_page(Store(store), ["nowhere"])


def test_a_revision_is_one_run_that_is_marked_and_never_ranked(finished, store):
    def log(themes, picture):
        def work(engine):
            with Tracker(store, search_subject(finished.plan), "", False, engine) as tracker:
                metrics, files = {"q": 0.5, "rank": 1}, {"map.png": picture}
                log_revision(tracker, finished.plan, "tidy", "Merged *two*.", {"themes": themes}, metrics, files)

        with Workspace(store) as workspace:
            workspace.start(work).follow(False)

    log(4, b"first")
    log(4, b"second")
    snc_search.resume(progress=False)
    client, (run,) = mlflow_runs(store, finished.name, "revision")
    assert (run.info.run_name, run.data.tags["edited"], run.data.metrics) == ("edited: tidy", "True", {"q": 0.5})
    assert r"Merged \*two\*." in run.data.tags["mlflow.note.content"]
    assert Path(client.download_artifacts(run.info.run_id, "edited/map.png")).read_bytes() == b"second"

    log(5, b"third")
    (latest,) = (each for each in mlflow_runs(store, finished.name, "revision")[1] if each.data.params["themes"] == "5")
    description = client.get_experiment(run.info.experiment_id).tags["mlflow.note.content"]
    assert f"{latest.info.run_id}/artifacts/edited/map.png" in description


def test_new_advice_for_the_same_searches_replaces_the_old(finished, store):
    pages = {log_advice(Store(store), [finished.name], [sentence]) for sentence in ("Use tf.", "Use <yake>.")}
    client, (run,) = mlflow_runs(store, "(comparisons)", "advice")
    assert pages == {f"#/experiments/{run.info.experiment_id}/runs/{run.info.run_id}/artifacts/advice.md"}
    assert Path(client.download_artifacts(run.info.run_id, "advice.md")).read_text().endswith(")\n\nUse &lt;yake&gt;.")
