import numpy as np
import pandas as pd
import pytest
from scipy import stats

import snc_search
from snc_search.analysis.perturbation import additive_weights
from snc_search.analysis.significance import bootstrap_intervals, rank_test
from snc_search.analysis.validity import ri_validity
from tests.support import SMALL


def test_a_bootstrap_interval_is_about_two_standard_errors_wide():
    found = bootstrap_intervals(pd.DataFrame({"a": [0.0, 1.0] * 200})).loc["a"]
    assert found.tolist() == pytest.approx([0.5, 0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025], abs=0.004)


def test_rank_tests():
    scores = pd.DataFrame([[3, 2, 1], [3, 2, 1], [3, 1, 2], [2, 3, 1]], columns=list("abc"))
    few, many = rank_test(scores), rank_test(pd.concat([scores] * 10))
    assert few.mean_ranks.to_dict() == {"a": 1.25, "b": 2, "c": 2.75}
    assert (few.name, few.p) == ("Iman-Davenport", pytest.approx(stats.f.sf(3 * 4.5 / (8 - 4.5), 2, 6)))
    assert few.critical_difference == pytest.approx(2.343 * (12 / 24) ** 0.5, abs=1e-3)
    assert (many.name, many.p) == ("Friedman", pytest.approx(stats.chi2.sf(45, 2)))
    assert many.pairs.loc["a", "b"] < 0.05 < few.pairs.loc["a", "b"]
    assert rank_test(scores * 0).p == 1
    assert rank_test(scores[:2]) is None


def test_a_partial_correlation_removes_a_shared_cause():
    paths, noise, more = np.random.default_rng(0).random((3, 2000))
    columns = {"ri": paths + noise / 2, "path_length": 1 - paths, "transitivity": 1 - paths - more / 2}
    found = ri_validity(pd.DataFrame(columns).assign(null_path_length=1, null_transitivity=1, connected=True))
    assert found.spearman.min() > 0.75
    assert abs(found.partial.transitivity) < 0.07 < 0.6 < found.partial.path_length


def test_additive_weights():
    trials = pd.DataFrame({"hf1": [0, 0.2], "ri": [0, 0.4], "q": [0.4, 0], "state": "complete"})
    weights = additive_weights(trials)
    assert weights["inverse-variance sum"] == pytest.approx(np.array([4, 4, 1]) / 9)
    assert weights["CRITIC sum"] == pytest.approx(np.array([1, 1, 4]) / 6)


def test_the_analyses_work_on_any_search(store, corpus_file, tmp_path):
    result = snc_search.search(
        corpus_file, **SMALL | {"extractors": "tf,yake,singlerank", "measures": "cf,cosine,euclidean"}, report=False
    )
    found = snc_search.analyse(out="analyses")
    assert found.intervals["extractor"]["mean"].max() == pytest.approx(result.trials.hf1.max())
    assert found.ablation.change[0] == "habit: tf / sum / cf / louvain"
    assert found.ablation.j.iloc[-1] == result.best.j > found.ablation.j[0]
    assert (found.flows.end == "rejected").tolist() == [False, False, True] * 3
    assert found.perturbation.iloc[0].tolist() == [1] * 4
    assert found.perturbation.iloc[-1, 0] == 0 < found.perturbation.iloc[-1, 1:].min()
    assert {"sankey.svg", "ranks-extractor.png", "perturbation.csv"} <= {
        path.name for path in (tmp_path / "analyses").iterdir()
    }
