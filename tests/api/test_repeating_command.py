"""The command in a methods section repeats the search."""

import shlex
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from typer.main import get_command

from snc_search.api.planning import SearchOptions, planned
from snc_search.cli import app
from snc_search.cli.options import given
from snc_search.report.results.methods_paragraph import command
from snc_search.study.store import Store
from tests.support import cli, read_rows, saved, write_rows

ROWS = read_rows()[:40]


@pytest.fixture
def folder(tmp_path):
    for year, rows in ("2020", ROWS[:20]), ("2021", ROWS[20:]):
        (tmp_path / year).mkdir()
        write_rows(tmp_path / year / "saved.jsonl", rows)
    write_rows(tmp_path / "-my texts.jsonl", ROWS)
    pd.DataFrame(ROWS)[["title", "text"]].to_csv(tmp_path / "texts.tsv", sep="\t", index=False)
    saved(tmp_path, "label,replace by\nflood,inundation\n", "it's mine.csv")
    saved(tmp_path, 'detectors = ["flpa"]', "own.toml")
    return tmp_path


def plan_of(sources, **options):
    return planned(sources, *SearchOptions.split(options), Store("no-store"), lambda event: None)[0]


@pytest.mark.parametrize(
    ("files", "options"),
    [
        (["-my texts.jsonl"], {"thesaurus": "it's mine.csv", "space": "own.toml", "seed": 0, "years": (None, 2024)}),
        (["2020/saved.jsonl", "2021/saved.jsonl"], {"groups": "file", "periods": [2020, 2023], "width": 85.0}),
        (["2020"], {"from_keywords": True, "vertices": 10, "typed_edges": True}),
        (["texts.tsv"], {"separator": "\t", "window": "sentence", "extractors": np.array(["tf", "yake"])}),
        (["texts.tsv"], {"sampler": "random", "trials": 2, "model": "words"}),
    ],
)
def test_it_gives_the_same_plan(finished, folder, monkeypatch, files, options):
    paths = {name: folder / value for name, value in options.items() if name in ("thesaurus", "space")}
    plan = plan_of([folder / each for each in files], **options | paths)
    line = command(replace(finished, plan=plan))
    assert folder.name not in line

    monkeypatch.chdir(folder)
    typed = get_command(app).commands["run"].make_context("run", shlex.split(line)[2:]).params
    own = {
        name: value for name, value in given(typed).items() if name not in ("each", "store", "share_texts", "report")
    }
    assert plan_of(typed["corpus"], **own) == plan


@pytest.mark.parametrize(
    "options", [{"thesaurus": {"a": "b"}}, {"stop_phrases": np.array(["a", "b"])}, {"detectors": iter(["cnm"])}]
)
def test_there_is_none_for_pythons_objects(options):
    assert plan_of(["example"], **options).command == ()
    assert plan_of([pd.DataFrame(ROWS)]).command == ()


def test_running_it_resumes_the_search(finished, store, corpus_file):
    ended = cli(
        *shlex.split(command(finished))[1:],
        "--store",
        store,
        "--out",
        store.parent / "again",
        "--no-report",
        cwd=corpus_file.parent,
    )
    assert ended.returncode == 0, ended.stderr
    assert [each.plan.identity for each in Store(store).searches()] == [finished.plan.identity]
