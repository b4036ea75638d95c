"""Small files that were once misread, with their right results."""

from pathlib import Path

import pytest

import snc_search

AWKWARD = Path(__file__).parent / "awkward"
TITLE = "Wild bees and apple orchards in district 1. "


@pytest.mark.parametrize(
    ("file", "counts", "year", "gold"),
    [
        ("cochrane.txt", (3, 3, 3), 2015, "index terms"),
        ("cochrane.csv", (3, 3, 3), 2015, "index terms"),
        ("nexis.txt", (3, 3, 0), 2020, ""),
        ("ovid.txt", (3, 3, 3), 2015, "index terms"),
        ("embase_by_row.csv", (3, 3, 3), None, ""),
        ("pybliometrics.csv", (3, 3, 3), 2015, ""),
        ("scopus_ru.csv", (3, 3, 3), 2015, ""),
        ("refworks.tsv", (3, 2, 0), 2015, ""),
        ("europepmc_list.json", (3, 3, 3), 2015, ""),
        ("csl.json", (3, 3, 3), 2015, "index terms"),
        ("crossref.json", (3, 3, 0), 2015, ""),
        ("reddit_listing.json", (3, 3, 0), None, ""),
        ("openalex_work_id.csv", (5, 5, 5), 2015, "machine-assigned"),
        ("zoological_record.txt", (3, 3, 3), 2015, "index terms"),
    ],
)
def test_records_are_read_with_their_fields(file, counts, year, gold):
    found = snc_search.inspect(AWKWARD / file)
    first = found.corpus.documents[0]
    assert tuple(found.summary[name] for name in ("records", "with_abstract", "with_keywords")) == counts
    assert (found.summary["documents"], first.year) == (counts[0], year)
    assert first.text.startswith(TITLE) and "LOAD-DATE" not in first.text
    assert gold in found.corpus.gold_source and bool(gold) == bool(found.corpus.gold_source)


@pytest.mark.parametrize(
    ("file", "documents", "absent"),
    [
        ("meeting.vtt", 6, ["WEBVTT", "-->"]),
        ("table.tab", 5, ["someaccount", "Content"]),
        ("surveymonkey.csv", 5, ["Open-Ended"]),
        ("pubmed_summary.csv", 3, ["Madeup", "doi"]),
        ("interview.docx", 1, ["<"]),
        ("paper.pdf", 1, ["%PDF"]),
    ],
)
def test_only_the_text_is_text(file, documents, absent):
    found = snc_search.inspect(AWKWARD / file)
    text = " ".join(each.text for each in found.corpus.documents)
    assert found.summary["records"] == len(found.corpus.documents) == documents
    assert "wild bees" in text.lower() and [word for word in absent if word in text] == []


def test_tags_are_not_missed_because_another_database_fits():
    found = snc_search.inspect(AWKWARD / "pubmedr.csv")
    (roles,) = found.summary["columns"].values()
    assert [roles[role] for role in ("keywords", "year", "doi", "authors")] == [["DE"], ["PY"], ["DI"], ["AU"]]
    assert [each.year for each in found.corpus.documents] == [2015, 2016, 2017]
