import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support import SMALL, cli, count_rows, flags, mlflow_runs


def test_another_packages_method_works_everywhere(store, corpus_file, tmp_path):
    install = [
        "pip",
        "install",
        "--quiet",
        "--no-index",
        "--no-build-isolation",
        "--target",
        tmp_path / "site",
    ]
    subprocess.run([sys.executable, "-m", *install, Path(__file__).parent / "plug_in"], check=True)
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    (tmp_path / "space.toml").write_text("[extractors]\nfirst = { n = [1, 2] }")
    arguments = [
        "run",
        corpus_file,
        *flags(SMALL | {"extractors": "first"}),
        "--space",
        "space.toml",
        "--json",
        "--no-report",
    ]

    summary = json.loads(cli(*arguments, env=environment).stdout)
    assert (summary["states"], summary["best"]["first.n"]) == ({"complete": 8}, 2)
    assert mlflow_runs(store, summary["name"], "trial")[1][0].data.params["first.n"] == "2"
    assert "first" in cli("run", "--help", env=environment).stdout

    entries = count_rows(store / "cache/stages.db", "entries")
    assert json.loads(cli(*arguments, env=environment).stdout) == summary
    assert count_rows(store / "cache/stages.db", "entries") == entries
    assert "Unknown extractor 'first'" in cli("resume").stderr
