import json
import shutil

import networkx as nx
import pandas as pd
import pytest

import snc_search
from snc_search.study.execution.workers import Workers
from snc_search.study.store import Store
from tests.support import MINILM, SMALL, mlflow_runs, read_rows


@pytest.fixture
def work(monkeypatch):
    """The names of the functions that were sent to workers."""
    names, run = [], Workers.run

    async def recorded(self, cost, function, *arguments):
        function_itself = getattr(function, "func", function)
        names.append(getattr(function_itself, "__name__", str(function)))
        return await run(self, cost, function, *arguments)

    monkeypatch.setattr(Workers, "run", recorded)
    return names


def test_every_cell_is_scored_and_ranked(finished):
    trials = finished.trials
    assert trials["rank"].tolist() == list(range(1, 9))
    assert trials.pipeline.is_unique
    assert trials.j.tolist() == pytest.approx((trials.hf1 * (1 + trials.ri) / 2 * trials.q).tolist())
    assert finished.best.j == trials.j[trials.full & trials.supported].max()


def test_the_files_hold_the_winner(finished):
    graph = nx.read_graphml(finished.out / "network.graphml")
    members = pd.Series(dict(graph.nodes(data="community")))
    assert nx.community.modularity(graph, members.groupby(members).groups.values()) == pytest.approx(finished.best.q)
    assert (len(graph), graph.size()) == (20, 35)
    summary = json.loads((finished.out / "summary.json").read_text())
    assert (summary["documents"], summary["trials"], summary["best"]["j"]) == (60, 8, finished.best.j)
    assert pd.read_csv(finished.out / "trials.csv").pipeline.tolist() == finished.trials.pipeline.tolist()


def test_running_again_computes_nothing(finished, store, corpus_file, work):
    again = snc_search.search(corpus_file, **SMALL)
    assert work == []
    pd.testing.assert_frame_equal(again.trials, finished.trials)


def test_a_changed_setting_recomputes_only_what_follows_it(store, corpus_file, work):
    space = {"detectors": {"cnm": {"resolution": 2.0}}, "require_supported": False}  # which would resample the winner
    snc_search.search(corpus_file, **SMALL | {"detectors": None}, space=space, report=False)
    assert work == ["detect"] * 4


def test_a_moved_store_resumes_without_its_corpus_file_or_cache(finished, store):
    moved = store.rename(store.with_name("odd ?name%20"))
    shutil.rmtree(moved / "cache")
    pd.testing.assert_frame_equal(snc_search.resume(store=moved, out="out", jobs=1).trials, finished.trials)
    client, runs = mlflow_runs(moved, finished.name, "summary")
    assert runs[0].info.artifact_uri.startswith(moved.as_uri())
    assert "trials.csv" in [file.path for file in client.list_artifacts(runs[0].info.run_id)]


def test_a_failed_stage_costs_its_own_trials_and_is_retried(store, corpus_file, tmp_path):
    from sentence_transformers import SentenceTransformer

    model = tmp_path / "model"
    model.mkdir()
    space = {"extractors": {"tf": {}, "keybert": {"model": str(model)}}}
    first = snc_search.search(corpus_file, **SMALL | {"extractors": None}, space=space, name="mended", jobs=1)
    assert first.trials.groupby("extractor").state.agg(set).to_dict() == {
        "tf": {"complete"},
        "keybert": {"failed"},
    }
    assert "Could not load the model" in first.trials.reason.iloc[-1]
    assert snc_search.searches().state.iloc[-1] == "has failures"

    SentenceTransformer(MINILM).save(str(model))
    assert snc_search.resume(jobs=1).states == {"complete": 8}
    assert [run.info.status for run in mlflow_runs(store, "mended", "trial")[1]] == ["FINISHED"] * 8


def test_a_measure_that_fails_the_pretest_is_rejected_with_its_mcc(store, corpus_file):
    result = snc_search.search(corpus_file, **SMALL | {"measures": "euclidean,cf"})
    rejected = result.trials[result.trials.measure == "euclidean"]
    assert set(rejected.state) == {"rejected"}
    assert (rejected.mcc < 1).all()
    assert rejected.j.isna().all()
    assert rejected["rank"].min() == 5


def test_documents_without_gold_take_part_in_the_network(finished, store):
    table = pd.DataFrame(read_rows()[:60])
    table.loc[40:, "keyphrases"] = None
    partly = snc_search.search(table, **SMALL).trials.set_index("pipeline").sort_index()
    wholly = finished.trials.set_index("pipeline").sort_index()
    assert partly.q.tolist() == wholly.q.tolist()
    assert partly.hf1.tolist() != wholly.hf1.tolist()


def test_a_name_belongs_to_one_search(finished, store, corpus_file):
    with pytest.raises(snc_search.InputError, match="belongs to a search with another"):
        snc_search.search(corpus_file, **SMALL, seed=1, name=finished.name)


def test_a_second_process_on_a_search_is_told(finished, store):
    with Store(store).find(finished.name).locked():
        assert snc_search.searches().state.tolist() == ["running"]
        with pytest.raises(snc_search.InputError, match="already running"):
            snc_search.resume()


def test_a_store_from_a_later_release_is_left_alone(store):
    (store / "store.json").write_text('{"format": 99}')
    with pytest.raises(snc_search.InputError, match="format 99"):
        snc_search.resume()


def test_editing_the_stop_phrases_reuses_the_parse_and_the_extractors(finished, store, corpus_file, work, tmp_path):
    unwanted = finished.communities[1][0]
    (tmp_path / "stop.txt").write_text(f"{unwanted.upper()}\nzeppelins")
    result = snc_search.search(corpus_file, **SMALL, stop_phrases="stop.txt", report=False)
    assert unwanted not in dict(result.network.nodes(data="label")).values()
    assert result.summary["unmatched_rules"] == ["zeppelins"]
    assert {"parse", "assemble", "tf", "singlerank"}.isdisjoint(work)


def test_a_document_without_candidates_is_counted(store):
    result = snc_search.search([*(row["text"] for row in read_rows()[:30]), "So it is."], **SMALL, report=False)
    assert "1 documents gave the winner's extractor no phrases." in result.notes


@pytest.mark.parametrize(
    ("option", "message"), [({"vertice": 3}, "Unknown option 'vertice'"), ({"gold": []}, "gold takes")]
)
def test_a_wrong_argument_is_an_input_error(option, message):
    with pytest.raises(snc_search.InputError, match=message):
        snc_search.search("example", **option)
