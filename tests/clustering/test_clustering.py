import json

import numpy as np
import pandas as pd
import pytest

import snc_search
from snc_search.clustering.algorithms import ALGORITHMS, clusters_of, f_measure
from tests.support import cli, mlflow_runs


def test_f_measure():
    assert f_measure(["a", "a", "a", "b", ""], np.array([0, 0, 1, 1, 1])) == pytest.approx(3 / 4 * 0.8 + 1 / 4 * 2 / 3)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_finds_plain_blocks(algorithm):
    truth = np.repeat([2, 0, 1], [3, 8, 5])
    related = np.where(truth[:, None] == truth, 0.9, 0.1).astype(np.float32)
    assert clusters_of(related, 3, algorithm, False, 0).tolist() == truth.tolist()


def test_many_equal_classes_do_not_collapse():
    generator, truth = np.random.default_rng(0), np.repeat(np.arange(20), 30)
    points = np.eye(60)[truth] + generator.normal(0, 0.2, (600, 60))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    assert f_measure(truth + 1, clusters_of(np.clip(points @ points.T, 0, 1), 20, "spectral", False, 0)) > 0.85


def test_the_command_writes_clusters_neighbours_a_report_and_runs(wordnet, store, corpus_file, tmp_path, browser):
    summary = json.loads(cli("cluster", corpus_file, "-k", 6, "--method", "shgrs", "--json", "--out", "out").stdout)
    assert list(summary["f_measures"]) == ["shgrs", "embedding", "tfidf"]
    assert min(summary["f_measures"].values()) > 0.6
    assert any("tree" in each["phrases"] for each in summary["clusters"])

    documents = pd.read_csv(tmp_path / "out/documents.csv", index_col="id")
    assert f_measure(documents.label.tolist(), documents.cluster.to_numpy()) == summary["f_measure"]
    nearest = pd.read_csv(tmp_path / "out/neighbours.csv").query("rank == 1")
    assert (nearest.id != nearest.neighbour).all()
    assert np.mean(documents.label[nearest.id].to_numpy() == documents.label[nearest.neighbour].to_numpy()) > 0.6
    runs = mlflow_runs(store, summary["name"], None)[1]
    assert {run.info.run_name: run.data.metrics["f_measure"] for run in runs} == summary["f_measures"]

    page = browser.new_page()
    page.goto((tmp_path / "out/report.html").as_uri())
    page.locator("summary").first.click()
    assert page.locator("li:visible").count() == 5


def test_tiny_and_odd_corpora(store):
    found = snc_search.cluster(["The trees give shade.", "?!", "Shade comes from trees."], k=2, method="tfidf", jobs=1)
    assert found.documents.cluster.tolist() == [1, 2, 1]
    assert "f_measure" not in found.summary
    with pytest.raises(snc_search.InputError, match="-k must be from 2 to 150"):
        snc_search.cluster("example", k=151)


@pytest.mark.slow
def test_reuters(data, wordnet, store):
    found = snc_search.cluster(data / "relatedness/reuters_r8_2000.jsonl.gz", k=8, method="shgrs").f_measures
    assert found["shgrs"] >= 0.65
    assert found["embedding"] >= 0.85


@pytest.mark.slow
@pytest.mark.parametrize("method", ["shgrs", "tfidf"])
def test_sparse_measures_do_not_collapse_on_equal_classes(method, data, wordnet, store):
    texts = pd.read_json(data / "themes/news.jsonl", lines=True)
    found = snc_search.cluster(texts.assign(label=""), k=10, method=method, progress=False)
    assert found.clusters["size"].max() < len(texts) / 3
