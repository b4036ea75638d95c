"""What a document knows besides its text, and the count of records by file."""

import pandas as pd
import pytest

import snc_search
from snc_search.corpus.corpus import Document, Source
from snc_search.corpus.loading import load
from tests.support import saved, write_rows

TEXT = "The trees in our street give shade."
TITLE = "Street trees and the shade they give"
SCOPUS = (
    "Authors,Title,Year,Source title,Cited by,DOI,Abstract,Document Type,Source\n"
    f"Müller A.,{TITLE},2015,Cities,12,10.5555/A,{TEXT},Review,Scopus\n"
    ",Roofs,2016,,,,,Article,Scopus\n"
    ",,2016,Cities,,,,Article,Scopus\n"
)
RIS = (
    f"TY  - JOUR\nID  - r\nTI  - {TITLE}\nAU  - Müller, Anna\nAU  - Sample, Bo\nDA  - 2015/03/02\nKW  - shade\n"
    f"T2  - Cities &amp; Towns\nDO  - 10.5555/a\nN1  - Times Cited: 7\nAN  - WOS:1\nAB  - {TEXT}\nER  -\n"
)


def test_duplicates_keep_the_fuller_values_and_the_higher_count(tmp_path):
    files = saved(tmp_path, SCOPUS, "scopus.csv"), saved(tmp_path, RIS, "wos.ris")
    for corpus in (load(*files), load(*reversed(files))):
        paper, other = corpus.documents
        assert paper == Document(
            *("r", f"{TITLE}. {TEXT}", ("shade",), TITLE, 2015, "", ("Müller, Anna", "Sample, Bo"), "Cities & Towns"),
            *("10.5555/a", 12, "Review", "wos.ris", "2015-03-02", False),
        )
        assert (other.authors, other.source, other.citations, other.date) == ((), "", None, "2016")
        assert set(corpus.sources) == {Source("scopus.csv", "Scopus", 3), Source("wos.ris", "Web of Science", 1)}
        assert corpus.text_parts == "title and abstract"


def test_each_sources_records_are_kept_or_dropped(tmp_path):
    for folder in ("texts/below", "one", "two"):
        (tmp_path / folder).mkdir(parents=True)
    files = {"texts/a.txt": TEXT, "texts/below/b.txt": "N/A", "texts/below/s.csv": SCOPUS}
    files |= {"one/a.bib": "@book{a,\ntitle={Open {brace},\n}\n", "two/a.bib": "@book{b,\ntitle={The roofs},\n}\n"}
    paths = [saved(tmp_path, content, name) for name, content in files.items()]
    corpus = load(tmp_path / "texts", *paths[-2:])
    assert [(each.file, each.records, len(corpus.dropped_from(each))) for each in corpus.sources] == [
        *(("below/s.csv", 3, 1), ("a.bib", 1, 1), ("a.bib (2)", 1, 0), ("texts", 2, 1))
    ]
    assert [each.file for each in corpus.documents] == ["a.txt", "below/s.csv", "below/s.csv", "a.bib (2)"]


def test_windows_inherit_their_records_fields_and_only_whole_records_are_dropped():
    german = "Die Bäume in der Stadt spenden im Sommer viel Schatten und halten die Straßen angenehm kühl."
    rows = [{"text": "\n\n".join([TEXT] * 9 + [german]), "date": "2015-03", "authors": "Example, A."}, {"text": german}]
    corpus = load(rows, window="paragraph")
    assert [(each.date, each.authors) for each in corpus.documents] == [("2015-03", ("Example, A.",))] * 9
    assert [(each.id, each.reason) for each in corpus.dropped] == [("2", "another language: German")]


@pytest.mark.parametrize(
    ("content", "name", "options", "parts"),
    [
        (f"id,answer\n1,{TEXT}", "a.csv", {}, "the column “answer”"),
        (f"title,year\n{TITLE},2020", "a.csv", {}, "title"),
        (TEXT, "a.txt", {}, "the lines of the file"),
        (TEXT, "a.md", {}, "the whole text of each file"),
        (TEXT, "a.txt", {"window": "paragraph"}, "paragraphs of the files"),
    ],
)
def test_the_text_is_described(content, name, options, parts, tmp_path):
    corpus = load(saved(tmp_path, content, name), **options)
    assert (corpus.text_parts, corpus.sources) == (parts, (Source(name, "", 1),))


@pytest.mark.parametrize(
    ("cells", "dates", "is_noted"),
    [
        (["13/03/2024", "4/3/2024 10:00"], ["2024-03-13", "2024-03-04"], False),
        (["3/13/24", "4/3/99"], ["2024-03-13", "1999-04-03"], False),
        (["13.03.2024", "31.02.2024", "2020", ""], ["2024-03-13", "2024", "2020", ""], False),
        (["43500", "20240313", "Spring 2020"], ["2019-02-04", "2024-03-13", "2020"], False),
        (["4/3/2024", "5/3/2023"], ["2024", "2023"], True),
        (["13/3/2024", "3/13/2024"], ["2024", "2024"], True),
    ],
)
def test_a_column_as_a_whole_settles_day_and_month(cells, dates, is_noted):
    found = snc_search.inspect(pd.DataFrame({"text": TEXT, "date": cells}))
    assert [each.date for each in found.corpus.documents] == dates
    assert ("day-first" in " ".join(found.lines())) == is_noted


@pytest.mark.parametrize(
    ("fields", "title", "note"),
    [
        ({"title": "RETRACTED: Shade (Retracted article. See vol. 7, 2021)"}, "Shade", "retracted papers, kept"),
        ({"title": "RETRACTED ARTICLE: Shade"}, "Shade", "retracted papers, kept"),
        ({"title": "Shade [Retracted]"}, "Shade", "retracted papers, kept"),
        ({"type": "Article; Retracted Publication"}, "Shade", "retracted papers, kept"),
        ({"is_retracted": True}, "Shade", "retracted papers, kept"),
        ({"title": "Retraction Note: Shade"}, "Retraction Note: Shade", "retraction notices, kept"),
        ({"title": "Retracted: Shade", "type": "Erratum"}, "Retracted: Shade", "retraction notices, kept"),
        ({"type": "Retraction of Publication", "is_retracted": True}, "Shade", "retraction notices, kept"),
        ({"title": "Retracted tongues", "is_retracted": False}, "Retracted tongues", None),
        ({"title": "Retraction of the eyelid"}, "Retraction of the eyelid", None),
    ],
)
def test_a_retracted_paper_is_flagged_and_its_notice_is_not(fields, title, note, tmp_path):
    found = snc_search.inspect(write_rows(tmp_path / "a.jsonl", [{"title": "Shade", "abstract": TEXT} | fields]))
    (document,) = found.corpus.documents
    assert (document.text, document.retracted) == (f"{title}. {TEXT}", note == "retracted papers, kept")
    assert found.summary["noted"] == ({note: 1} if note else {})


@pytest.mark.parametrize(
    ("groups", "labels"),
    [
        ("file", ["scopus.csv"] * 2),
        ("Source", ["Cities", ""]),
        ("type", ["Review", "Article"]),
        ("year", ["2015", "2016"]),
        ("cited by", ["12", ""]),
    ],
)
def test_groups_are_a_column_or_a_field(groups, labels, tmp_path):
    assert [each.label for each in load(saved(tmp_path, SCOPUS, "scopus.csv"), groups=groups).documents] == labels


def test_a_column_comes_before_the_field_of_its_name(tmp_path):
    row = {"text": TEXT, "journal": "Cities", "source": "by hand", "file": "F1", "year": 2015, "date": "2015-03-02"}
    found = [load([row], groups=name).documents[0] for name in ("source", "file", "year")]
    assert [(each.label, each.date) for each in found] == [(name, "2015-03-02") for name in ("by hand", "F1", "2015")]
    lines = load(saved(tmp_path, f"{TEXT}\nWell, the roofs stay cool.", "a.txt"), groups="file").documents
    assert [each.label for each in lines] == ["a.txt"] * 2
