"""What Windows does differently, injected here."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import snc_search
from snc_search.files import write_atomically
from snc_search.shell import command_line
from snc_search.study.execution.processes import WORKER_ENVIRONMENT
from tests.support import COMMAND, SMALL, read_rows, write_rows


def test_a_search_makes_no_symbolic_link(store, finished, monkeypatch):
    def refuse(*_, **__):
        raise OSError(1314, "A required privilege is not held by the client")

    monkeypatch.setattr(os, "symlink", refuse)
    assert (snc_search.resume(progress=False).out / "report.html").exists()


def test_the_model_hub_does_not_tell_an_ordinary_account_to_become_an_administrator(tmp_path):
    program = """
import os, unittest.mock
from huggingface_hub.file_download import are_symlinks_supported
os.symlink = unittest.mock.Mock(side_effect=OSError)
print(are_symlinks_supported("."))
"""
    environment = os.environ | WORKER_ENVIRONMENT
    ended = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True)
    assert (ended.stdout.strip(), ended.stderr) == (b"False", b"")


def test_a_file_that_another_program_is_reading_is_replaced_once_it_is_free(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(13, "Access is denied")] * 2

    def refuse_at_first(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refuse_at_first)
    write_atomically(tmp_path / "trials.json", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"trials.json": "new"}


def test_a_table_that_is_locked_against_reading_does_not_end_a_search(store, finished, corpus_file, monkeypatch):
    out = shutil.copytree(finished.out, store.parent / "out")
    locked, read_bytes = [out / "trials.csv", out / "edges.csv"], Path.read_bytes

    def refuse_locked(path):
        if path in locked:
            raise PermissionError(13, "Permission denied")
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", refuse_locked)
    snc_search.search(corpus_file, **SMALL, seed=1, out=out, report=False, progress=False)
    assert read_bytes(out / "trials.csv") == (finished.out / "trials.csv").read_bytes()
    new_table = (out / "trials.new.csv").read_bytes()

    locked.clear()
    snc_search.resume(progress=False)
    assert ((out / "trials.csv").read_bytes(), list(out.glob("*.new.*"))) == (new_table, [])


def test_a_pipe_in_the_local_code_page_takes_any_letter(tmp_path):
    rows = [row | {"title": f"β {row['title']}"} for row in read_rows()[:3]]
    command = [*COMMAND, "inspect", write_rows(tmp_path / "texts.jsonl", rows)]
    ended = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (ended.returncode, "β" in ended.stdout.decode()) == (0, True)


def test_every_table_has_the_mark_by_which_excel_knows_utf8(finished):
    assert {path.read_bytes()[:3] for path in finished.out.glob("*.csv")} == {b"\xef\xbb\xbf"}


@pytest.mark.parametrize(
    ("platform", "expected"),
    [("win32", r'ui "my search" C:\data "R&D"'), ("linux", r"ui 'my search' 'C:\data' 'R&D'")],
)
def test_commands_are_quoted_for_the_platforms_shell(platform, expected, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert command_line("ui", "my search", r"C:\data", "R&D") == expected
