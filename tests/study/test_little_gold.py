import pytest

import snc_search
from tests.support import SMALL, read_rows, write_rows


@pytest.fixture
def few_labels(tmp_path):
    rows = [row | {"keyphrases": row["keyphrases"] * (number < 5)} for number, row in enumerate(read_rows()[:60])]
    return write_rows(tmp_path / "few.jsonl", rows)


def test_with_little_gold_one_extractor_is_fixed_and_nothing_is_called_j(store, few_labels):
    result = snc_search.search(few_labels, **SMALL | {"extractors": None})
    trials = result.trials
    assert set(trials.extractor) == {"pretrained"}
    assert trials[["hf1", "j"]].isna().all(axis=None)
    assert trials.objective.tolist() == pytest.approx(((1 + trials.ri) / 2 * trials.q).tolist())
    assert "snc-search label" in result.notes[0]


def test_named_extractors_all_run_on_whatever_gold_there_is(store, few_labels):
    result = snc_search.search(few_labels, **SMALL | {"extractors": "tf,singlerank,learned"})
    assert result.states == {"complete": 8, "skipped": 4}
    assert "only 5 labelled documents" in result.notes[0]
    assert result.setbacks == ["4 skipped: learned needs 30 documents with keyphrases"]


def test_when_no_network_is_full_the_sizes_that_fit_are_named(store):
    texts = [row["text"] for row in read_rows()[:12]]
    options = SMALL | {"extractors": "singlerank", "report": False}
    result = snc_search.search(texts, **options | {"vertices": 300, "edges": 600})
    vertices, edges = result.best.vertices, result.best.edges
    assert result.notes[-1].endswith(f"supports --vertices {vertices} --edges {edges}.")
    assert snc_search.search(texts, **options | {"vertices": vertices, "edges": edges}).best.full


def test_a_network_that_is_not_full_ranks_below_all_that_are(store, corpus_file):
    options = SMALL | {"extractors": "tf,kpminer", "selections": "sum", "report": False}
    trials = snc_search.search(corpus_file, **options).trials
    assert trials.full.tolist() == [True] * 4 + [False] * 4


def test_very_short_texts_give_a_map(store):
    result = snc_search.search([row["title"] for row in read_rows()], **SMALL | {"extractors": None}, report=False)
    assert (result.best.extractor, result.best.vertices) == ("tfidf", 20)


def test_when_no_gold_is_found_the_structure_decides(store):
    rows = [row | {"keyphrases": ["zeppelin"]} for row in read_rows()[:60]]
    result = snc_search.search(rows, **SMALL, report=False)
    assert not result.trials.j.any()
    assert ((1 + result.trials.ri) * result.trials.q)[result.trials.supported].is_monotonic_decreasing
    assert "No extractor found any gold" in result.notes[0]


def test_naming_the_default_space_changes_nothing(store):
    titles, options = [row["title"] for row in read_rows()], SMALL | {"extractors": None, "report": False}
    assert snc_search.search(titles, **options).name == snc_search.search(titles, space="default", **options).name


def test_edges_default_to_twice_the_vertices(store, corpus_file):
    options = SMALL | {"extractors": "tf", "vertices": 30, "edges": None, "report": False}
    assert snc_search.search(corpus_file, **options).best.edges == 60
