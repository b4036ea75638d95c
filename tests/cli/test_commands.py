import json
import subprocess
import sys

import pytest

from tests.support import SMALL, cli, flags


def test_run_ends_with_the_ranking_the_communities_and_the_files(finished, store, corpus_file):
    done = cli("run", corpus_file, *flags(SMALL))
    assert done.returncode == 0
    assert f"{finished.best.j:.3f}" in done.stdout
    assert finished.communities[1][0] in done.stdout
    assert f"snc-results/{finished.name}" in done.stdout
    assert "8/8" in cli("list").stdout


def test_json_is_the_summary_and_nothing_else(store, tmp_path):
    assert json.loads(cli("resume", "--json", "--out", "out").stdout) == json.loads(
        (tmp_path / "out/summary.json").read_text()
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "missing.csv"], "missing.csv"),
        (["run", "example", "--measures", "cosin"], "Did you mean 'cosine'"),
        (["run", "example", "--edges", "10"], "--edges must be from 49"),
        (["run", "example", "--name", "../up"], "letters and digits"),
        (["run", "~$nobody/" + "x" * 300], "There is no file"),
        (["resume"], "There is no search"),
    ],
)
def test_bad_input_exits_2_before_any_work(arguments, message, tmp_path):
    done = cli(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("statement", "absent"),
    [("import snc_search.cli", "numpy pandas"), ("snc_search.search", "torch spacy mlflow numba")],
)
def test_importing_loads_nothing_heavy_and_leaves_logging_alone(statement, absent):
    script = f"import logging, sys, snc_search; {statement}; root = logging.getLogger()\n"
    script += f"print(root.handlers, root.level, set(sys.modules) & set({absent.split()}))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[] 30 set()"


def test_inspect_shows_how_a_file_was_understood(corpus_file):
    shown = cli("inspect", corpus_file, "--keywords", "label").stdout
    assert "Read 60 records (JSON Lines)" in shown
    assert "keywords  label" in shown
    assert json.loads(cli("inspect", corpus_file, corpus_file, "--json").stdout)["documents"] == 120
