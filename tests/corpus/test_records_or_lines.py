"""A text file is one text a line only if it has no records, and what is not read is refused by name."""

import io
from zipfile import ZipFile

import pytest

import snc_search
from snc_search.corpus.loading import load
from snc_search.corpus.options import ReadOptions
from snc_search.corpus.readers.formats import read_file
from tests.support import saved

TEXTS = [
    "The trees in our street give shade to all of us.",
    "The buses should run later in the night than they do.",
    "Our park is too small for the children who live here.",
]


def records(template):
    return "".join(template.format(number, text) for number, text in enumerate(TEXTS, 1))


def texts_in(folder, content, name="export.txt"):
    return [each.text for each in load(saved(folder, content, name)).documents]


@pytest.mark.parametrize(
    "template",
    [
        "Nummer: {0}\nSvar: {1}\n\n",
        "NR - {0}\nWHO - Example\nTXT - {1}\n",
        ".I {0}\n.A\nExample\n.W\n{1}\n",
        "#n {0}\n#v {1}\n",
        "NR {0}\nTX {1}\n",
        "nr\t{0}\ntext\t{1}\nyear\t2020\n\n",
        "r{0}\tExample\t{1}\n",
        "r{0}\t{1}\n",
        "r{0};2020;{1}\n",
    ],
)
@pytest.mark.parametrize("name", ["export.txt", "export.dat"])
def test_records_under_names_that_we_do_not_know_are_read(template, name, tmp_path):
    assert texts_in(tmp_path, records(template), name) == TEXTS


@pytest.mark.parametrize(
    "content",
    [
        records("A title\nExample A, Sample B\n{1}\n\n"),
        records("Item {0}\n{1}\nExample A.\n"),
        records("A title\n{1}\n------\n"),
        f"Title: Shade\nAuthor: Example\nAbstract: {TEXTS[0]}\n",
    ],
)
def test_records_that_cannot_be_told_apart_are_refused_unless_lines_are_asked_for(content, tmp_path):
    with pytest.raises(snc_search.InputError, match=r"records of several lines.*--window line"):
        load(path := saved(tmp_path, content))
    assert load(path, window="line").documents


@pytest.mark.parametrize(
    "template",
    [
        "Q: What would you change?\nA: {1}\n",
        "Ada: {1}\nBo: Yes.\nCy: I think so too, as it is.\n",
        "Well, {1}\n",
        "\t{1}\n",
        "{0}. {1}\n\n",
        "NHS {1}\nBBC {1}\n",
    ],
)
def test_lines_that_only_look_like_records_stay_lines(template, tmp_path):
    table = read_file(saved(tmp_path, records(template)), ReadOptions())
    assert (table.format, len(table)) == ("one text a line", 3 * template.strip().count("\n") + 3)


def test_a_guessed_record_that_is_plainly_many_is_refused(tmp_path):
    content = ("Batch: 1\nSaved: 2020\n\n" + records("A title\n\n{1}\n\nDOI = 10.5555/{0}\n\n")) * 2
    with pytest.raises(snc_search.InputError, match="records of several lines"):
        load(saved(tmp_path, content))


def test_pubmeds_abstracts_are_refused_however_long_the_first_and_in_a_folder_too(tmp_path):
    content = records("{0}. J Inv. 2020;4:1.\n\nA title.\n\n" + "Example A, " * 3_000 + "\n\n{1}\n\nPMID: {0}\n\n\n")
    for source in (saved(tmp_path, content), tmp_path):
        with pytest.raises(snc_search.InputError, match="PubMed's Abstract"):
            load(source)


def test_the_sections_of_an_abstract_are_no_fields(tmp_path):
    content = records("Title: Study {0}\nAbstract: {1}\nResults: It was so.\nCopyright: The publisher.\nYear: 2020\n")
    table = read_file(saved(tmp_path, content), ReadOptions())
    assert table.columns["Abstract"] == [f"{text} Results: It was so." for text in TEXTS]


@pytest.mark.parametrize("header", ["Scopus\nEXPORT DATE: 3 May 2020\n\n", "Scopus\nEXPORT DATE:3 May 2020\n", ""])
@pytest.mark.parametrize("names", ["", "AUTHOR FULL NAMES: Example, Ada (1); Sample, Bo (2)\n1; 2\n"])
def test_scopus_text(header, names, tmp_path):
    content = header + records(
        "Example A., Sample B.\n" + names + "GIS: study {0}\n(2020) Cities, 4 (2), pp. 1 - 9, Cited 6 times.\n"
        "DOI: 10.5555/{0}\nhttps://www.scopus.com/inward/record.uri?eid={0}\n\nAFFILIATIONS: A place\nABSTRACT: {1}\n"
        "AUTHOR KEYWORDS: shade; trees\nINDEX KEYWORDS: Humans\nREFERENCES: Nobody, A work;\n(1999) Another work\n"
        "DOCUMENT TYPE: Article\nSOURCE: Scopus\n\n"
    )
    found = snc_search.inspect(saved(tmp_path, content))
    assert [(each.id, each.text, each.keyphrases, each.year) for each in found.corpus.documents] == [
        (f"10.5555/{number}", f"GIS: study {number}. {text}", ("shade", "trees"), 2020)
        for number, text in enumerate(TEXTS, 1)
    ]
    roles = found.summary["columns"]["Scopus text"]
    assert [roles[role][0] for role in ("authors", "source", "citations")] == ["Authors", "Source_title", "Cited_by"]


def zipped(*parts):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for part in parts:
            archive.writestr(part, "x")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (r"{\rtf1\ansi Trees}", "RTF"),
        ("<!DOCTYPE html>\n<p>Trees</p>", "HTML"),
        ('<?xml version="1.0"?>\n<feed><entry/></feed>', r"XML \(<feed>\)"),
        ("<xml><records><record><abstract>", "not valid XML"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument\0".encode("utf-16-le"), r"old \.doc"),
        (zipped("ppt/presentation.xml"), "PowerPoint"),
        (zipped("content.xml", "META-INF/manifest.xml"), "OpenDocument"),
        (zipped("a.csv"), "zip archive"),
        (zipped("word/document.xml"), "not a Word file"),
        (zipped("xl/workbook.xml"), "not a spreadsheet"),
        (b"%PDF-1.4 broken", "PDF that is damaged"),
        (b"\x89PNG\r\n", "image"),
        (b"$FL2@(#) SPSS", "SPSS"),
        (records("{0}. J Inv. 2020;4:1.\n\nA title.\n\n{1}\n\nDOI: 10.5555/{0}\nPMID: {0}\n\n"), "PubMed's Abstract"),
    ],
)
def test_a_format_that_is_not_read_is_named(content, name, tmp_path):
    with pytest.raises(snc_search.InputError, match=name):
        load(saved(tmp_path, content))


def test_scopus_bibtex_under_its_export_date_is_bibtex(tmp_path):
    heading = "Scopus\nEXPORT DATE: 10 November 2024\n\n"
    entry = "@ARTICLE{a,\n\ttitle = {The roofs of the city},\n\tabstract = {They are cool.}\n}\n"
    assert [each.title for each in load(saved(tmp_path, heading + entry, "a.bib")).documents] == [
        "The roofs of the city"
    ]
    with pytest.raises(snc_search.InputError, match="looks like Scopus text, but no record"):
        load(saved(tmp_path, f"{heading}Something else."))
