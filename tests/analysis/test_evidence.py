import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import snc_search
from snc_search.analysis.evidence import contenders_of
from snc_search.report.terminal.search_summary import show
from snc_search.study.standings import standings
from snc_search.weighting.network import backbone
from tests.support import SMALL


def test_every_trial_has_cheap_intervals(finished):
    assert finished.trials.eval("hf1_low < hf1 < hf1_high and ri_low <= ri <= ri_high").all()


def test_contenders_are_distinct_networks_and_a_poor_one_is_not_tied(finished):
    table = pd.read_csv(finished.out / "contenders.csv")
    assert len(table) == 4
    assert table.eval("low < j < high").all()
    assert table.tied.iloc[[0, -1]].tolist() == [True, False]


def test_the_documents_behind_an_edge_hold_both_phrases(finished):
    texts = {document.id: document.text.lower() for document in finished.corpus.documents}
    edges = pd.read_csv(finished.out / "edges.csv")
    assert (edges.document_ids.str.split("; ").str.len() == edges.documents).all()
    edge = edges.loc[edges.documents.idxmax()]
    for identifier in edge.document_ids.split("; "):
        assert edge.source[:5] in texts[identifier] and edge.target[:5] in texts[identifier]
    assert pd.read_csv(finished.out / "communities.csv")["size"].is_monotonic_decreasing


def test_no_report_skips_the_evidence(finished, store, corpus_file, tmp_path):
    result = snc_search.search(corpus_file, **SMALL, report=False, out="plain")
    assert sorted(path.name for path in result.out.glob("[!.]*")) == [
        "dropped.csv",
        "network.graphml",
        "summary.json",
        "trials.csv",
    ]
    assert "contenders" not in json.loads((result.out / "summary.json").read_text())
    assert result.best.j == pytest.approx(finished.best.j)


def test_a_row_that_beats_a_tied_one_is_tied_too(finished):
    leaders = [replace(each, broken=()) for each in finished.standings[:5:2]]
    noise = np.random.default_rng(0).normal(size=32)
    contenders = contenders_of(dict(zip(leaders, [0 * noise, 0 * noise - 1, noise], strict=True)), leaders)
    evidence = replace(finished.evidence, contenders=contenders)
    assert list(map(evidence.is_tied, finished.standings[:6])) == [True] * 5 + [False]


def test_a_higher_score_that_falls_short_is_explained_and_is_not_tied(finished, capsys):
    winner = finished.standings[0].outcome
    fewer = replace(winner.weighting, network=backbone(winner.weighting.weights, 30))
    higher = replace(winner, weighting=fewer, partition=replace(winner.partition, q=0.99))
    ranked = standings(finished.plan, {0: higher, 1: winner})
    contenders = contenders_of(dict.fromkeys(ranked, np.arange(32)), ranked)
    assert [(each.trial.number, each.tied) for each in contenders] == [(1, True), (0, False)]
    show(replace(finished, standings=ranked, evidence=replace(finished.evidence, contenders=contenders)))
    assert "#2 ranks lower because it has only 30 of 35 edges." in capsys.readouterr().out
