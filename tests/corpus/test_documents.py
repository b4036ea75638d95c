"""Word and PDF files, transcripts, and folders of them."""

import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

import snc_search
from snc_search.corpus.loading import load
from snc_search.corpus.options import ReadOptions
from snc_search.corpus.readers.formats import read_file
from tests.support import SMALL, read_rows, saved


def pdf(*pages):
    buffer = io.BytesIO()
    with rc_context({"pdf.fonttype": 42}), PdfPages(buffer) as file:
        for lines in pages:
            figure = Figure((30, 8))
            for place, line in enumerate(lines):
                figure.text(0.02, 0.95 - place * 0.03, line, parse_math=False)
            file.savefig(figure)
    return buffer.getvalue()


def word(*paragraphs, change=lambda document: None):
    document, buffer = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    change(document)
    document.save(buffer)
    return buffer.getvalue()


def read(folder, content):
    return read_file(saved(folder, content), ReadOptions())


def test_a_pdf_loses_what_its_pages_added(tmp_path):
    first = ["Street trees cool the air, and their long-term care needs a main-", "tenance plan. Few have a long-"]
    second = ["term budget for it, although the cost is small beside the gain.", "Shade is free."]
    third = ["Roofs are another matter, since their owners pay for the paint."]
    pages = [[f"Journal of Cities {n + 11}", *lines, f"{n + 1}"] for n, lines in enumerate([first, second, third])]
    table = read(tmp_path, pdf(*pages))
    assert table.columns["text"] == [
        "Street trees cool the air, and their long-term care needs a maintenance plan. Few have a long-term budget "
        "for it, although the cost is small beside the gain. Shade is free.\n\n" + third[0]
    ]
    assert +table.noted == {"running headers and page numbers removed": 6}


def test_a_scanned_pdf_is_refused(tmp_path):
    with pytest.raises(snc_search.InputError, match=r"PDF without text.*OCR"):
        read(tmp_path, pdf(["Scanned by the library"], ["Scanned by the library"]))


def test_a_pdf_without_its_beginning_is_called_damaged(tmp_path):
    with pytest.raises(snc_search.InputError, match="PDF that is damaged"):
        snc_search.inspect(saved(tmp_path, pdf(["Street trees cool the air."])[200:], "a.pdf"))


def test_a_mistyped_name_gets_the_nearest_file(tmp_path):
    saved(tmp_path, "text\nTrees give shade.", "scopus.csv")
    with pytest.raises(snc_search.InputError, match=r"Did you mean 'scopus\.csv'"):
        snc_search.inspect(str(tmp_path / "scopsu.csv"))


def test_a_word_file_gives_its_tables_and_tracked_changes(tmp_path):
    def change(document):
        document.add_table(1, 1).cell(0, 0).text = "In a table."
        edits = "<w:del><w:r><w:delText>heat.</w:delText></w:r></w:del><w:ins><w:r><w:t>shade.</w:t></w:r></w:ins>"
        document.paragraphs[0]._p.extend(parse_xml(f"<w:p {nsdecls('w')}>{edits}</w:p>"))

    assert read(tmp_path, word("Trees\tgive ", change=change)).columns["text"] == ["Trees\tgive shade.\n\nIn a table."]


def test_a_list_of_references_goes_and_what_follows_stays(tmp_path):
    entries = [f"Example, A. ({year}). A work. Cities 4." for year in range(2001, 2007)]
    table = read(tmp_path, word("References", "These matter." + " So." * 200, "References", *entries, "An appendix."))
    assert table.columns["text"][0].split() == ["References", "These", "matter.", *["So."] * 200, "An", "appendix."]
    assert table.noted == {"lists of references removed": 1}


def test_nexis_articles_in_a_word_file_are_records(tmp_path):
    article = ["The Courier", "July 1, 2019 Monday", "Length:\xa09 words", "Byline:\xa0Staff", "Body"]
    end = ["Note: it is so.", "Load-Date:\xa0July 2, 2020", "End of Document"]
    content = word("Search Terms: city", "Shade", *article, "The trees.", *end, "Heat", *article, "The roofs.", *end)
    table = read(tmp_path, content)
    assert table.columns["Body"] == ["The trees.\n\nNote: it is so.", "The roofs.\n\nNote: it is so."]
    assert [(each.title, each.year) for each in load(tmp_path).documents] == [("Shade", 2019), ("Heat", 2019)]


TIMING = "00:00:01.000 --> 00:00:04.000"
SAID = ["The trees give us shade.", "They do."]


@pytest.mark.parametrize(
    "content",
    [
        f"WEBVTT\n\nNOTE a remark\n\nab-1\n{TIMING} align:start\n<v Ada>The trees\ngive</v>\n\n"
        f"ab-2\n{TIMING}\n<v Ada>us <i>shade</i>.</v>\n\n{TIMING}\n<v Bo>They do.</v>\n",
        f"1\n{TIMING}\nAda: The trees give\n\n2\n{TIMING}\nus shade.\n3\n{TIMING}\n- Bo: They do.".replace(".0", ",0"),
        f"WEBVTT\n\n{TIMING}\nAda: The trees give\n\n{TIMING}\nAda: The trees give\nus<00:00:02.000><c> shade.</c>\n\n"
        f"{TIMING}\nBo: They do.\n",
    ],
)
def test_a_transcript_is_what_was_said(content, tmp_path):
    assert read(tmp_path, content).columns["text"] == SAID


def test_a_transcript_in_a_word_file(tmp_path):
    cues = [("Ada", "The trees"), ("Ada", "give"), ("Ada", "us"), ("Ada", "shade."), ("Bo", "They do.")]
    content = word(*(f"0:0:1.0 --> 0:0:4.2\n{name}\n{words}" for name, words in cues))
    assert read(tmp_path, content).columns["text"] == ["\n\n".join(SAID)]


def test_a_folder_names_each_file_that_it_does_not_read(tmp_path):
    files = {"a.docx": word("The trees."), "b.srt": f"1\n{TIMING}\nThe roofs.", "scan.pdf": pdf([]), "old.doc": "x"}
    for name, content in (files | {"empty.csv": "text\n", "empty.pdf": ""}).items():
        saved(tmp_path, content, name)
    found = snc_search.inspect(tmp_path)
    assert [(each.id, each.text) for each in found.corpus.documents] == [("a", "The trees."), ("b", "The roofs.")]
    assert all(name in " ".join(found.lines()) for name in ("scan.pdf", "OCR", "old.doc", "empty.csv", "empty.pdf"))


def test_a_document_with_labels_in_it_stays_whole(tmp_path):
    minutes = "Date: 3 May\nSummary: We met.\nPresent: All\nDiscussion: The trees in the street give shade to all\n" * 2
    mail = "Received: by the clerk\nSubject: Trees\n\nThe trees give shade."
    for number, text in enumerate([minutes, mail]):
        saved(tmp_path, text, f"{number}.txt")
    assert [read_file(path, ReadOptions(), tmp_path).columns["text"] for path in sorted(tmp_path.iterdir())] == [
        [minutes],
        [mail],
    ]


def test_a_folder_of_scans_is_refused_with_their_names(tmp_path):
    saved(tmp_path, pdf([]), "scan.pdf")
    with pytest.raises(snc_search.InputError, match=r"scan\.pdf.*OCR"):
        load(tmp_path)


def test_linked_folders_are_read_once_each(tmp_path):
    for name in ("corpus/own", "elsewhere", "beside"):
        (tmp_path / name).mkdir(parents=True)
        saved(tmp_path / name, "The trees.", "a.txt")
    links = {"corpus/linked": "elsewhere", "corpus/again": "corpus/own", "elsewhere/loop": "corpus", "corpus/up": "."}
    for link, target in links.items():
        (tmp_path / link).symlink_to(tmp_path / target, target_is_directory=True)
    assert [each.id for each in load(tmp_path / "corpus").documents] == ["linked/a", "own/a"]


def test_many_exports_named_as_texts_do_not_crowd_out_the_others(tmp_path):
    for number in range(11):
        content = f"id,title,abstract\n{number}a,A{number},Of trees {number}\n{number}b,B{number},Of roofs {number}\n"
        saved(tmp_path, content, f"{number}.txt" if number else "0.csv")
    assert snc_search.inspect(tmp_path).summary["records"] == 22


@pytest.mark.slow
def test_a_folder_of_word_and_pdf_files_maps(tmp_path):
    (folder := tmp_path / "papers").mkdir()
    for number, row in enumerate(read_rows()[:30]):
        content, suffix = (word(row["text"]), "docx") if number % 2 else (pdf(row["text"].split(". ")), "pdf")
        saved(folder, content, f"{number}.{suffix}")
    assert len(load(folder).documents) == 30
    result = snc_search.search(folder, **SMALL, store=tmp_path, out=tmp_path / "out", jobs=1, progress=False)
    assert not result.states["failed"] and (tmp_path / "out" / "map.pdf").exists()
