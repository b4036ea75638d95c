import json
from dataclasses import replace

import pandas as pd
import pytest

import snc_search
from snc_search.analysis.comparison import Comparison
from snc_search.study.standings import COLUMNS
from tests.support import SMALL, cli, flags, read_rows, write_rows


def search_with(**scores):
    fixed = {"selection": "top", "measure": "cf", "detector": "cnm", "state": "complete", "supervised": False}
    rows = [
        fixed | {"extractor": name, "j": abs(j), "objective": abs(j), "full": j > 0, "rank": rank, "trial": rank}
        for rank, (name, j) in enumerate(scores.items())
    ]
    return pd.DataFrame(rows).reindex(columns=COLUMNS).astype({"hf1": float})


def test_the_safest_setting_need_not_win_anywhere(finished):
    trials = {"a": search_with(tf=0.4, yake=0.3, tfidf=0.1), "b": search_with(tfidf=0.2, yake=0.18, tf=-0.9)}
    found = Comparison(dict.fromkeys(trials, replace(finished.plan, trials=3)), trials)
    assert found.best.setting.tolist() == ["tf / cf / cnm", "tfidf / cf / cnm"]
    assert found.safety.index[0] == "yake / cf / cnm"
    assert found.safety.iloc[0].tolist() == pytest.approx([0.25, 0.175, 2])
    assert found.losses.b["tf / cf / cnm"] == 1  # its network was not full
    assert found.effect("extractor").loc["yake"].tolist() == [0.3, 0.18]
    assert found.warnings == []
    with pytest.raises(snc_search.InputError, match="Did you mean 'extractor'"):
        found.effect("extractr")


def test_searches_that_cannot_be_compared_are_named(finished, store):
    texts = [row["text"] for row in read_rows()[:40]]
    other = snc_search.search(texts, **SMALL | {"vertices": 15, "extractors": "tf"}, report=False, name="bare")
    warnings = " ".join(snc_search.compare(finished.name, other).warnings)
    for expected in ("bare 15/35", "bare has no gold"):
        assert expected in warnings


def test_each_searches_and_compares_in_one_command(store, tmp_path):
    files = [write_rows(tmp_path / f"part{i}.jsonl", read_rows()[20 * i : 20 * i + 40]) for i in range(3)]
    options = flags(SMALL | {"detectors": "cnm,leiden,flpa"})
    summary = json.loads(cli("run", "--each", *files, *options, "--no-report", "--json", "--out", "out").stdout)
    assert [name[:5] for name in summary["searches"]] == ["part0", "part1", "part2"]
    assert len(summary["settings"]) == 12
    assert "Iman-Davenport" in (tmp_path / "out/comparison.html").read_text()
    assert "Iman-Davenport" in cli("compare", *summary["searches"], "--by", "detector").stdout
