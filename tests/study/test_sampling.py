import optuna
import pandas as pd
import pytest
from optuna.storages.journal import JournalFileBackend, JournalStorage
from optuna_dashboard import wsgi
from werkzeug.test import Client

import snc_search
from snc_search.study.definition.space import load_space
from tests.support import SMALL, mlflow_runs

RANGES = {
    "extractors": {"tf": {"n": {"low": 1, "high": 3}}, "singlerank": {"damping": {"low": 0.5, "high": 0.9}}},
    "detectors": {"cnm": {}, "leiden": {"resolution": {"low": 0.5, "high": 2, "log": True}}},
}


def in_order(result):
    return result.trials.set_index("trial").sort_index()[["pipeline", "objective"]]


@pytest.mark.parametrize("sampler", ["tpe", "random"])
def test_a_continued_search_equals_one_run_at_once(store, corpus_file, sampler):
    options = SMALL | {"space": RANGES, "sampler": sampler, "report": False}
    first = snc_search.search(corpus_file, **options, trials=13, name="continued")
    continued = snc_search.resume(trials=26, report=False, jobs=1)
    at_once = snc_search.search(corpus_file, **options, trials=26, name="at once")
    pd.testing.assert_frame_equal(in_order(continued), in_order(at_once))
    pd.testing.assert_frame_equal(in_order(continued)[:13], in_order(first))
    assert continued.trials.pipeline.is_unique
    assert continued.trials["singlerank.damping"].dropna().between(0.5, 0.9).all()
    assert [run.data.metrics["rank"] for run in mlflow_runs(store, "continued", "trial")[1]] == list(range(1, 27))


def test_sampling_a_small_space_ends_when_it_is_covered(finished, store, corpus_file):
    result = snc_search.search(corpus_file, **SMALL, sampler="tpe", trials=50, report=False)
    assert set(result.trials.pipeline) == set(finished.trials.pipeline)


def test_the_study_opens_in_the_dashboard(finished):
    storage = JournalStorage(JournalFileBackend(str(finished.store / "searches" / finished.name / "study.log")))
    assert optuna.load_study(study_name=finished.name, storage=storage).best_value == finished.best.objective
    assert len(Client(wsgi(storage)).get("/api/studies/0").json["trials"]) == 8


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"space": RANGES}, "range of tf.n"),
        ({"trials": 5}, "--trials goes with"),
        ({"sampler": "tp"}, "Did you mean 'tpe'"),
    ],
)
def test_a_sampler_that_does_not_fit_is_refused(corpus_file, options, message):
    with pytest.raises(snc_search.InputError, match=message):
        snc_search.search(corpus_file, **options)


def test_the_extended_space_is_sampled():
    assert load_space("extended").sampler == "tpe"
