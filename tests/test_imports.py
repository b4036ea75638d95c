import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import numpy as np

from snc_search.study.execution.processes import Process
from snc_search.text.assembly import text_of
from tests.support import read_rows

ROOT = Path(__file__).parents[1]


def plain(name):
    return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield (getattr(node, "module", None) or node.names[0].name).partition(".")[0]


def test_whatever_is_imported_is_declared():
    declared = set(map(plain, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]))
    imported = {name for path in ROOT.glob("snc_search/**/*.py") for name in imported_by(path)}
    owners, optional = packages_distributions(), {"snc_search", "dask", "distributed", "pke"}
    foreign = imported - optional - sys.stdlib_module_names
    assert [name for name in foreign if declared.isdisjoint(map(plain, owners[name]))] == []


def test_a_worker_without_the_companions_reads_as_any_process_does():
    texts = [row["text"] for row in read_rows()[:10]]
    with Process() as worker:
        there = worker.submit(text_of, texts).result()
        assert worker.submit(lambda: {"torch", "sklearn"} & set(sys.modules)).result() == set()
    here = text_of(texts)
    assert (there.stems.values, there.tags.values) == (here.stems.values, here.tags.values)
    assert np.array_equal(there.to_head, here.to_head)
