"""Any input ends in a result or in an InputError."""

from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import snc_search
from tests.support import read_rows

SYNTAX = [
    "TY  - ",
    "ER  - ",
    "AB  - ",
    "PMID- 1",
    "PT J",
    "AB ",
    "      ",
    "@a{b,",
    "title=",
    "text",
    "id",
    "a b c",
    "\\",
]
SYNTAX += [*'\n\n,;\t"{}[]:$&<>©', "\\frac", "null", "1", '{"text":']
ODD = ["", " ", "?!...", "東京の気候変動", "Климат города", "😀 😀", "\0\x1b[31m", "\ud800", "x" * 30_000, "!" * 30_000]
ODD += ["tree roof " * 3_000, "=1+1", "<script>alert(1)</script>"]


@settings(max_examples=400)
@given(
    content=st.binary(max_size=60)
    | st.lists(st.sampled_from(SYNTAX), max_size=25).map(lambda parts: "".join(parts).encode()),
    opening=st.sampled_from(
        [b"", b"TY  - J\n", b"PMID- 1\n", b"FN x\nVR 1\nPT J\n", b"@a{b,\ntitle=", b"id,text\n", b'{"a":']
    ),
    suffix=st.sampled_from([".txt", ".csv", ".json", ".md"]),
)
def test_any_file_is_read_or_refused(tmp_path_factory, content, opening, suffix):
    path = tmp_path_factory.getbasetemp() / f"any{suffix}"
    path.write_bytes(opening + content)
    with suppress(snc_search.InputError):
        assert all(document.text for document in snc_search.inspect(path).corpus.documents)


MARKS = ["© ", "(c) 2020 ", "Copyright ", "Abstract ", "Results: ", "Ada: ", "[00:10] ", "[laughs]", "http://a", "NA"]
MARKS += ["[a](", "A", "tree ", "que la ", *".\n []()*"]


@settings(max_examples=200)
@given(
    rows=st.lists(
        st.dictionaries(
            st.sampled_from(["title", "abstract", "keywords", "doi", "authors"]),
            st.lists(st.sampled_from(MARKS), max_size=12).map("".join),
            min_size=2,
        ),
        min_size=1,
        max_size=6,
    )
)
def test_every_record_is_either_kept_or_listed_as_dropped(rows):
    with suppress(snc_search.InputError):
        found = snc_search.inspect(rows)
        ids = [each.id for each in found.corpus.documents]
        assert len(ids) + len(found.dropped) == found.summary["records"]
        assert set(found.dropped.kept_id) <= {"", *ids, *found.dropped.id[found.dropped.kept_id == ""]}


@pytest.mark.slow
@settings(max_examples=4)
@given(
    texts=st.lists(st.sampled_from(ODD) | st.text(), max_size=8), ordinary=st.sampled_from([0, 3, 25]), name=st.text()
)
@example(texts=ODD, ordinary=25, name="=\x00<&")
@example(texts=["?!..."] * 5, ordinary=0, name="")
def test_any_documents_give_a_map_or_a_refusal(tmp_path_factory, texts, ordinary, name):
    texts = texts + [row["text"] for row in read_rows()[:ordinary]]
    table = pd.DataFrame({"id": name, "text": texts, "keyphrases": name}, dtype=object)
    folder = tmp_path_factory.getbasetemp() / "any"
    options = {"extractors": "yake,textrank", "measures": "cosine", "detectors": "leiden", "vertices": 8, "edges": 10}
    try:
        result = snc_search.search(table, **options, store=folder, out=folder / "out", jobs=1, progress=False)
    except snc_search.InputError:
        assert ordinary < 25
    else:
        assert not result.states["failed"]
