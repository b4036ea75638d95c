"""The manual's examples run, and its tables are current."""

import re
import shlex
import tomllib
from pathlib import Path

import pandas as pd
import pytest
from typer.main import get_command

from snc_search.cli import app
from snc_search.methods import method_table
from snc_search.study.definition.space import load_space
from tests.support import cli, read_rows

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.slow
def test_python_examples_run(wordnet, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = [block for page in PAGES for block in blocks(page, "python") if "SLURMCluster" not in block]
    for example in examples:
        exec(example, {})
    assert len(list(tmp_path.glob("snc-results/example-*/report.html"))) == 2


def commands():
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("snc-search ")]


def test_commands_are_valid():
    assert len(commands()) > 8
    for name, *arguments in commands():
        get_command(app).commands[name].make_context(name, arguments)


def write_exports(folder, rows):
    table = pd.DataFrame(rows).assign(keyphrases=lambda table: table.keyphrases.str.join("; "))
    scopus = table.rename(columns={"text": "Abstract", "keyphrases": "Author Keywords"})
    scopus.assign(**{"Source title": "Cities"}).to_csv(folder / "scopus.csv", index=False)
    table[["id", "text"]].to_csv(folder / "answers.csv", index=False)
    tagged = {
        "wos.txt": "PT J\nTI {title}\nAB {text}\nER\n\n",
        "pubmed.nbib": "PMID- {id}\nTI  - {title}\nAB  - {text}\n\n",
    }
    for name, record in tagged.items():
        (folder / name).write_text("".join(map(record.format_map, rows)), encoding="utf-8")
    return dict(zip(table.id, table.keyphrases, strict=True))


@pytest.mark.slow
def test_commands_run(wordnet, tmp_path):
    """`ui`, `app` and `--scheduler` need servers, and have tests of their own."""
    keyphrases = write_exports(tmp_path, read_rows()[:60])
    for arguments in (each for each in commands() if not {"ui", "app", "--scheduler"} & set(each)):
        ended = cli(*arguments, cwd=tmp_path)
        assert ended.returncode == 0, (arguments, ended.stderr)
        if arguments[0] == "label":
            sheet = pd.read_csv(tmp_path / "labels.csv")
            sheet.assign(keyphrases=sheet.id.map(keyphrases)).to_csv(tmp_path / "labels.csv", index=False)
    reports = {path.parent.name.partition("-")[0] for path in tmp_path.glob("snc-results/*/report.html")}
    assert reports == {"scopus", "wos", "pubmed", "example", "answers"}


def test_the_example_space_loads():
    assert load_space(tomllib.loads(blocks(ROOT / "docs/spaces.md", "toml")[0])).sampler == "tpe"


def test_the_table_of_methods_is_current():
    assert method_table() in (ROOT / "docs/spaces.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
