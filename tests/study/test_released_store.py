"""A store and its results, as the release with format 1 left them, less the cache.

It holds 45 of the example's documents: a grid with its report, a search with a thesaurus and a server, a TPE search,
a clustering and a comparison.
"""

import json
import shutil
import tarfile
from pathlib import Path

import pandas as pd
import pytest

import snc_search
from tests.support import mlflow_runs

THESAURUS, CLUSTERING = "cities-278917", "cities-clusters-4da73a"
FIGURES = ["rank", "pipeline", "ri", "q", "vertices", "edges", "communities"]


@pytest.fixture
def released(tmp_path, monkeypatch):
    with tarfile.open(Path(__file__).with_name("store_format_1.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    for plan in tmp_path.glob("mlruns/searches/*/plan.json"):  # as if the store had never moved
        plan.write_text(json.dumps(json.loads(plan.read_text()) | {"store": str(tmp_path / "mlruns")}))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "mlruns"


def run_ids(store, name, kind):
    return [run.info.run_id for run in mlflow_runs(store, name, kind)[1]]


def test_it_is_listed_and_compared_as_it_is(released):
    assert snc_search.searches().set_index("name").done.to_dict() == {"grid": 8, THESAURUS: 1, "tpe": 12}
    assert snc_search.clusterings().name.tolist() == [CLUSTERING]
    compared = snc_search.compare()
    assert len(compared.best) == 3
    assert compared.agreement.documents.tolist() == [45] * 3
    assert Path("snc-results/comparison/before-upgrade/comparison.html").exists()
    client, (clustering,) = mlflow_runs(released, CLUSTERING, "summary")
    assert len(pd.read_csv(client.download_artifacts(clustering.info.run_id, "documents.csv"))) == 45


@pytest.mark.parametrize("name", ["grid", THESAURUS, "tpe"])
def test_each_search_resumes_to_its_table_and_keeps_its_runs(released, name, capfd):
    before, runs = pd.read_csv(f"snc-results/{name}/trials.csv"), run_ids(released, name, "trial")
    result = snc_search.resume(name, report=name == "grid", progress=False)
    columns = FIGURES if name == THESAURUS else [*FIGURES, "hf1", "j"]  # a renamed phrase used to lower hF1
    pd.testing.assert_frame_equal(pd.read_csv(result.out / "trials.csv")[columns], before[columns])
    assert run_ids(released, name, "trial") == runs
    assert json.loads((released / "store.json").read_text()) == {"format": 2}
    assert ("Not logging to http://127.0.0.1:9/proxy/5000" in capfd.readouterr().err) == (name == THESAURUS)
    assert not result.plan.server


def test_the_clustering_runs_again_into_its_own_folder_and_experiment(released):
    runs = run_ids(released, CLUSTERING, "summary")
    assert snc_search.cluster("cities.jsonl", k=3, method="tfidf", progress=False).name == CLUSTERING
    assert run_ids(released, CLUSTERING, "summary") == runs


def test_a_result_that_was_edited_before_the_upgrade_is_kept(released):
    shutil.copy("thesaurus.csv", "snc-results/grid/communities.csv")
    with pytest.raises(snc_search.InputError, match=r"communities\.csv, which has been changed"):
        snc_search.resume("grid", progress=False)


def test_a_first_command_finds_its_search(released):
    space = {"selections": ["top"], "require_supported": False}
    options = {"extractors": "singlerank", "measures": "cosine", "detectors": "leiden", "vertices": 15, "edges": 25}
    result = snc_search.search("cities.jsonl", space=space, **options, thesaurus="thesaurus.csv", report=False)
    assert result.name == THESAURUS
