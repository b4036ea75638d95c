import json
from dataclasses import replace

import pytest

import snc_search
from snc_search.analysis.comparison import Comparison
from snc_search.study.standings import table
from tests.support import SMALL, cli, flags, read_rows, write_rows

MEETS_ALL = {"full": True, "supported": True}


def search_with(gold=True, breaks="full", **scores):
    """A trial for each extractor, in rank order. One with a negative score breaks a constraint."""
    fixed = {"selection": "top", "measure": "cf", "detector": "cnm", "state": "complete"} | MEETS_ALL
    rows = [
        fixed
        | {"extractor": name, "objective": abs(score), breaks: score >= 0, "rank": rank, "trial": rank}
        | {"supervised": name == "learned", "j": abs(score) if gold else None}
        for rank, (name, score) in enumerate(scores.items())
    ]
    return table(rows)


@pytest.fixture
def compare(finished):
    """Each search is on its own data set, which the first letter of its name stands for."""

    def comparison(**trials):
        plans = {name: replace(finished.plan, corpus=name[0], trials=len(each)) for name, each in trials.items()}
        return Comparison(plans, trials)

    return comparison


THREE = {
    "a": search_with(learned=0.4, keybert=0.2, tf=0.1),
    "b": search_with(learned=0.3, keybert=0.15, tf=0.12),
    "c": search_with(learned=0.2, keybert=0.1, tf=0.05),
}


@pytest.mark.parametrize("constraint", MEETS_ALL)
def test_the_safest_setting_need_not_win_anywhere(compare, constraint):
    found = compare(
        a=search_with(tf=0.4, yake=0.3, tfidf=0.1), b=search_with(breaks=constraint, tfidf=0.2, yake=0.18, tf=-0.9)
    )
    assert found.best.setting.tolist() == ["tf / cf / cnm", "tfidf / cf / cnm"]
    assert found.safety.index[0] == "yake / cf / cnm"
    assert found.safety.iloc[0].tolist() == pytest.approx([0.25, 0.175, 2])
    assert found.losses.b["tf / cf / cnm"] == 1  # it could not win there
    assert found.effect("extractor").loc["yake"].tolist() == [0.3, 0.18]
    assert found.warnings == []
    assert found.advice == [
        "For data with gold, use yake / cf / cnm: it gives up at most 25.0% of the best J in both searches.",
        "With gold, tfidf / cf / cnm has the best J in 1 of 2 searches, but in a it gives up 75.0%.",
    ]
    with pytest.raises(snc_search.InputError, match="Did you mean 'extractor'"):
        found.effect("extractr")


def test_a_search_without_gold_changes_nothing_in_the_advice_with_gold(compare):
    alone, mixed = compare(**THREE), compare(d=search_with(gold=False, tf=0.9, keybert=0.6), **THREE)
    assert alone.advice[:2] == [
        "For data with gold, use learned / cf / cnm: it has the best J in all 3 searches.",
        "With gold, the extractor learned wins all 3 searches; "
        "the extractors differ over 3 data sets, led by learned (Iman-Davenport p = 0.028).",  # 1 in 6 × 6
    ]
    assert mixed.advice[: len(alone.advice)] == alone.advice
    assert mixed.advice[len(alone.advice)].startswith("For data without gold, use tf / cf / cnm")
    assert "rests on one data set" in mixed.advice[-1]
    assert [group.parameters for group in mixed.groups] == [["extractor"]] * 2
    assert mixed.safety.equals(alone.safety)
    assert mixed.effect("extractor").index.tolist() == ["learned", "keybert", "tf"]
    assert mixed.test("extractor").mean_ranks.to_dict() == {"learned": 1, "keybert": 2, "tf": 3}
    assert mixed.best.index.tolist() == ["d", "a", "b", "c"]


def test_a_narrow_search_hides_neither_the_winner_nor_the_test(compare):
    found = compare(**THREE, d=search_with(keybert=0.2))
    assert found.advice[0] == (
        "For data with gold, use learned / cf / cnm: it has the best J in all 3 searches that tried it; d did not."
    )
    assert found.test("extractor").blocks == 3
    assert "covers the 3 that most of them tried" in found.warnings[0]
    json.dumps(found.summary, allow_nan=False)


def test_a_setting_that_wins_more_often_is_passed_over_for_a_reason(compare):
    broken = search_with(keybert=0.2, tf=0.1, learned=-0.3).assign(shortfall=["", "", "is not in one piece"])
    first, second, *_ = compare(**THREE | {"c": broken}).advice
    assert "use keybert" in first
    assert second.endswith("learned / cf / cnm has the best J in 2 of 3 searches, but in c it is not in one piece.")


def test_a_tie_is_no_win(compare):
    tied = search_with(tf=0.2, yake=0.2)
    assert compare(a=tied, b=tied).groups[0].sole_winner("extractor") is None


def test_searches_of_one_data_set_are_one_block(compare):
    found = compare(a1=THREE["a"], a2=THREE["b"], a3=THREE["c"])
    assert found.test("extractor") is None
    assert "rests on one data set" in found.advice[-1]


@pytest.mark.parametrize("other", [search_with(yake=0.2), search_with(tf=0)])
def test_nothing_is_recommended_without_evidence(compare, other):
    found = compare(a=search_with(tf=0), b=other)
    assert "no setting can be recommended" in found.advice[0]
    assert found.groups[0].space is None


def test_searches_that_cannot_be_compared_are_named(finished, store):
    texts = [row["text"] for row in read_rows()[:40]]
    other = snc_search.search(texts, **SMALL | {"vertices": 15, "extractors": "tf"}, report=False, name="bare")
    warnings = " ".join(snc_search.compare(finished.name, other).warnings)
    for expected in ("bare 15/35", "bare has no gold", "bare has no themes to compare"):
        assert expected in warnings


@pytest.mark.slow
def test_each_searches_and_compares_in_one_command(store, tmp_path):
    files = [write_rows(tmp_path / f"part{i}.jsonl", read_rows()[20 * i : 20 * i + 40]) for i in range(3)]
    options = flags(SMALL | {"detectors": "cnm,leiden,flpa"})
    summary = json.loads(cli("run", "--each", *files, *options, "--no-report", "--json", "--out", "out").stdout)
    assert [name[:5] for name in summary["searches"]] == ["part0", "part1", "part2"]
    assert len(summary["settings"]) == 12
    assert [pair["documents"] for pair in summary["agreement"]] == [20, 20]  # the first and the last share none
    assert "Iman-Davenport" in (tmp_path / "out/comparison.html").read_text()
    assert "(Nemenyi)" in cli("compare", *summary["searches"], "--by", "detector").stdout
