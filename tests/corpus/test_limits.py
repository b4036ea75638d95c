"""Limits hold while a file is read, so that a small file cannot fill the memory."""

import gzip
import itertools
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

import snc_search
from snc_search.corpus.loading import load
from tests.support import saved

AWKWARD = Path(__file__).parent / "awkward"


@pytest.mark.parametrize(
    ("opening", "record"),
    [
        ("id,text\n", "1,The trees\n"),
        ("", "The trees\n"),
        ("", '{"text": "The trees"}\n'),
        ('{"results": [', '{"text": "The trees"},'),
        ("", "TY  - JOUR\nTI  - The trees\nER  -\n"),
        ("", "@book{a,\ntitle={The trees}}\n"),
        ("<xml><records>", "<record><abstract>The trees</abstract></record>"),
    ],
)
def test_too_many_records_are_refused_before_all_are_loaded(opening, record, tmp_path, monkeypatch):
    monkeypatch.setattr("snc_search.corpus.limits.DOCUMENTS", 1_000)
    packed = gzip.compress(opening.encode()) + gzip.compress(record.encode() * (1_000_000 // len(record))) * 500
    tracemalloc.start()
    try:
        with pytest.raises(snc_search.InputError, match="limit of 1,000 records"):
            load(saved(tmp_path, packed, "export.gz"))
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()


def test_an_endless_iterator_is_refused():
    with pytest.raises(snc_search.InputError, match="limit of 200,000 records"):
        load(itertools.repeat("The trees"))


def test_records_that_share_no_field_are_refused(monkeypatch):
    monkeypatch.setattr("snc_search.corpus.limits.CELLS", 5_000)
    with pytest.raises(snc_search.InputError, match="limit of 5,000 cells"):
        load([{"text": "The trees", number: "x"} for number in range(100)])


def test_nesting_has_a_limit(tmp_path):
    circle = []
    circle.append(circle)
    sources = [
        AWKWARD / "deep500.json",
        saved(tmp_path, '{"text": "a"}\n' + "[" * 100_000, "a.jsonl"),
        saved(tmp_path, "<xml><records><record>" + "<a>" * 5_000, "a.xml"),
        [{"text": "The trees", "keywords": circle}],
    ]
    for source in sources:
        with pytest.raises(snc_search.InputError, match="nesting is past the limit of 100 levels"):
            load(source)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory as Linux reports it")
def test_a_stray_cell_in_a_sheets_last_row_costs_no_memory():
    script = (
        "import sys, snc_search; print(len(snc_search.inspect(sys.argv[1]).corpus.documents));"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    output = subprocess.check_output([sys.executable, "-c", script, AWKWARD / "lastrow.xlsx"], text=True)
    documents, kilobytes = map(int, output.split())
    assert documents == 60 and kilobytes < 300_000
