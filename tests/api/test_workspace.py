"""A search as a live object, and on a subset."""

import os

import numpy as np
import pandas as pd
import pytest

import snc_search
from snc_search import CancelledError, Note, Progress, Standings, Workspace
from snc_search.study.execution.stages import Stages
from snc_search.study.sampling import study_of
from snc_search.study.search import run_study
from tests.support import SMALL, count_rows


def worker_id(workspace):
    return workspace.start(lambda engine: engine.submit(engine.workers.run(0, os.getpid)).result()).result()


def test_a_search_is_followed_cancelled_and_carried_on_by_the_same_warm_worker(finished, corpus_file, tmp_path):
    options = SMALL | {"out": tmp_path / "out", "report": False}
    with Workspace(tmp_path / "store", jobs=1) as workspace:
        worker, job = worker_id(workspace), workspace.search(corpus_file, **options)
        for event in job.events():
            if isinstance(event, Progress) and event.task == "Trials":
                job.cancel()
        with pytest.raises(CancelledError):
            job.result()
        assert snc_search.searches(tmp_path / "store").state.tolist() == ["interrupted"]

        job = workspace.search(corpus_file, **options)
        events = list(job.events())
        assert worker_id(workspace) == worker
    assert any(isinstance(each, Note) and "8 trials" in each.message for each in events)
    assert [each.result for each in events if isinstance(each, Standings)][-1].best.j == finished.best.j
    pd.testing.assert_frame_equal(job.result().trials, finished.trials)


def test_a_subset_is_searched_with_the_whole_corpuss_parse(finished, store):
    rows = np.arange(0, 60, 2)

    def work(engine):
        stages = Stages.of(engine, finished.corpus, finished.plan.conditions).subset(rows)
        return list(run_study(study_of(finished.plan), stages))[-1]

    with Workspace(store, jobs=1) as workspace:
        job = workspace.start(work)
        standings, entries = job.result(), count_rows(store / "cache/stages.db", "entries")
        assert [each.row for each in workspace.start(work).result()] == [each.row for each in standings]
    assert count_rows(store / "cache/stages.db", "entries") == entries
    assert {each.task for each in job.latest()} == {"Trials"}

    best = standings[0]
    whole = next(each.outcome for each in finished.standings if each.outcome.pipeline == best.outcome.pipeline)
    assert best.metrics["hf1"] == pytest.approx(whole.extraction.scores.hf1[rows].mean())
    assert best.outcome.matrix.documents == 30
    assert best.outcome.matrix.keys != whole.matrix.keys
