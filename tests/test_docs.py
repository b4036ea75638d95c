"""The manual's examples run, and its tables are current."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest
from typer.main import get_command

from snc_search.cli import app
from snc_search.methods import method_table
from snc_search.study.space import load_space

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def test_python_examples_run(wordnet, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = [block for page in PAGES for block in blocks(page, "python") if "SLURMCluster" not in block]
    for example in examples:
        exec(example, {})
    assert len(list(tmp_path.glob("snc-results/example-*/report.html"))) == 2


def test_commands_are_valid():
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("snc-search ")]
    assert len(commands) > 8
    for name, *arguments in commands:
        get_command(app).commands[name].make_context(name, arguments)


def test_the_example_space_loads():
    assert load_space(tomllib.loads(blocks(ROOT / "docs/spaces.md", "toml")[0])).sampler == "tpe"


def test_the_table_of_methods_is_current():
    assert method_table() in (ROOT / "docs/spaces.md").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
