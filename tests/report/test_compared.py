import json
import shlex
import shutil

import pandas as pd
import pytest

import snc_search
from snc_search.report.terminal.comparison import show_comparison
from tests.support import SMALL, cli, read_rows, write_rows

SPACE = {"extractors": {"tf": {"n": [1, 2]}, "singlerank": {"damping": 0.8125}}}


@pytest.fixture(scope="module")
def mixed(finished, tmp_path_factory):
    """Three searches with gold and one without. All but the first vary a parameter."""
    folder = tmp_path_factory.mktemp("mixed")
    store, rows = shutil.copytree(finished.store, folder / "store"), read_rows()
    corpora = {"middle": rows[30:90], "last": rows[90:], "bare": [{"text": row["text"]} for row in rows[:60]]}
    options = SMALL | {"extractors": None, "detectors": "cnm,leiden,flpa", "space": SPACE}
    with snc_search.Workspace(store) as workspace:
        for name, corpus in corpora.items():
            path = write_rows(folder / f"{name}.jsonl", corpus)
            workspace.search(path, **options, name=name, out=folder / name, report=name == "bare").follow(False)
    return snc_search.compare(store=store, out=folder / "the comparison")


@pytest.mark.parametrize("width", [1280, 390])
def test_the_page_opens_on_the_terminals_advice(mixed, browser, capsys, width):
    page, errors = browser.new_page(viewport={"width": width, "height": 800}), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((mixed.out / "comparison.html").as_uri())
    show_comparison(mixed, "tf.n")
    assert "\n".join(mixed.advice) in capsys.readouterr().out
    assert page.locator("#advice li").all_inner_texts() == mixed.advice
    assert page.locator(".recommendation").first.bounding_box()["y"] < 400
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    assert "bare" not in page.locator("#with-gold").inner_text()
    assert page.locator("#without-gold .safety th").all_inner_texts()[4:] == ["bare"]
    assert page.locator("#agreement tbody tr").count() == len(mixed.agreement) == 3
    page.locator("#agreement summary").first.click()
    assert mixed.agreement.only_first[0] in page.locator("#agreement details").first.inner_text()
    page.locator("#best th").first.click()
    assert page.locator("#best td").first.inner_text() == "middle"
    assert errors == []


@pytest.mark.parametrize("kind", [0, 1], ids=["with gold", "without gold"])
def test_the_printed_command_runs_just_the_recommended_setting(mixed, tmp_path, kind):
    group, rows = mixed.groups[kind], read_rows()[60:120]
    write_rows(tmp_path / "CORPUS.jsonl", rows if group.has_gold else [{"text": row["text"]} for row in rows])
    words = shlex.split(mixed.run_commands[group.name].replace("CORPUS", "CORPUS.jsonl"))[1:]
    ended = cli(*words, "--store", "own", "--no-report", "--json", cwd=tmp_path)
    summary = json.loads(ended.stdout)
    assert summary["trials"] == 1
    assert summary["best"]["pipeline"] == group.recommended.pipeline
    assert summary["best"]["vertices"] == SMALL["vertices"]


def test_an_earlier_comparisons_advice_is_removed(mixed, tmp_path):
    snc_search.compare(store=mixed.store, out=tmp_path)
    assert pd.read_csv(tmp_path / "comparison.csv").groupby("has_gold").bare.count().tolist() == [18, 0]
    assert {path.name for path in tmp_path.glob("*.toml")} == {"with-gold.toml", "without-gold.toml"}
    snc_search.compare("bare", store=mixed.store, out=tmp_path)
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"comparison.html", "comparison.csv", "without-gold.toml"}


def test_list_shows_clusterings_beside_searches(finished, store, corpus_file):
    clustered = snc_search.cluster(corpus_file, k=3, method="tfidf", progress=False)
    listed = json.loads(cli("list", "--json").stdout)
    assert [row["name"] for row in listed["searches"]] == [finished.name]
    assert [(row["name"], row["documents"], row["clusters"]) for row in listed["clusterings"]] == [
        (clustered.name, 60, 3)
    ]
    assert clustered.name in cli("list").stdout
