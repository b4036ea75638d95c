"""The same records, as each database and program saves them."""

import csv
import gzip
import io
import json

import pandas as pd
import pytest

import snc_search
from snc_search.api.corpora import read_corpus
from snc_search.corpus.loading import load
from snc_search.corpus.options import ReadOptions
from tests.support import saved

RECORDS = [
    ("007", "Cool roofs in São Paulo", 'Roofs stay cool, and "white" ones help the city.', ["cool roofs", "NA"], 2019),
    ("008", "Do trees help?", "Street trees shade the façades; they also slow the rain.", ["trees", "shade"], 2020),
    ("009", "Floods", "A drainage model predicts where the streets will flood.", [], 2021),
]
EXPECTED = [
    ("007", 'Cool roofs in São Paulo. Roofs stay cool, and "white" ones help the city.', ("cool roofs", "NA"), 2019),
    ("008", "Do trees help? Street trees shade the façades; they also slow the rain.", ("trees", "shade"), 2020),
    ("009", "Floods. A drainage model predicts where the streets will flood.", (), 2021),
]
PLAIN = ["id", "title", "text", "keyphrases", "year"]


def rows(header=PLAIN, joint="; "):
    surplus = ["index term"] * (len(header) - 5)
    return [header, *([i, title, text, joint.join(keys), year, *surplus] for i, title, text, keys, year in RECORDS)]


def table(lines, separator=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator, lineterminator="\n").writerows(lines)
    return buffer.getvalue()


def each(template, keyword="", joint="; "):
    return "".join(
        template.format(i, title, text, joint.join(keys), year, keys="".join(keyword.format(key) for key in keys))
        for i, title, text, keys, year in RECORDS
    )


def excel(lines):
    buffer = io.BytesIO()
    with pd.ExcelWriter(buffer, engine="openpyxl") as book:
        pd.DataFrame([["Exported today"]]).to_excel(book, sheet_name="notes", header=False, index=False)
        pd.DataFrame(map(dict, map(enumerate, lines))).to_excel(book, sheet_name="records", header=False, index=False)
    return buffer.getvalue()


OBJECTS = [dict(zip(PLAIN, record, strict=True)) for record in RECORDS]
RIS = each("1.\nTY  - JOUR\nID  - {0}\nTI  - {1}\nAB  - {2}\n{keys}PY  - {4}///\nER  - \n\n", "KW  - *{}\n")
NOTICE = "AB  - Copyright of Cities is the property of Acme and its content may not be copied.\nPY"
RULE = "_" * 60 + "\n\n"
BY_ROW = [
    row
    for i, title, text, keys, year in RECORDS
    for row in (["TITLE", title], ["ID", i], ["ABSTRACT", text], ["AUTHOR KEYWORDS", *keys], ["YEAR", year], [])
]
FILES = {
    "csv": table(rows()),
    "semicolons": table(rows(), ";"),
    "tabs": table(rows(), "\t"),
    "byte-order mark": table(rows()).encode("utf-8-sig"),
    "utf-16": table(rows(), "\t").encode("utf-16"),
    "windows-1252 and crlf": table(rows()).replace("\n", "\r\n").encode("cp1252"),
    "gzip": gzip.compress(table(rows()).encode()),
    "header case and spaces": table(rows([f" {name.upper()} " for name in PLAIN])),
    "title and empty rows": table([["My export, May"], [], *(line for row in rows() for line in (row, [""] * 5))]),
    "trailing separator": table([rows()[0], *([*row, ""] for row in rows()[1:])]),
    "surplus fields": table([*rows()[:2], [*rows()[2], "surplus"], rows()[3]]),
    "two exports pasted together": table([*rows()[:2], rows()[0], *rows()[2:]]),
    "keywords by bars": table(rows(joint="|")),
    "keywords by commas": table(rows(joint=", ")),
    "keywords as pandas writes lists": pd.DataFrame(OBJECTS).to_csv(),
    "xlsx": excel([["My export"], [], *rows()]),
    "parquet": pd.DataFrame(OBJECTS).to_parquet(),
    "json": json.dumps({"count": 3, "results": OBJECTS}, indent=1),
    "json of columns": pd.DataFrame(OBJECTS).to_json(),
    "json lines": "\n\n".join(map(json.dumps, OBJECTS)),
    "Scopus": table(rows(["EID", "Title", "Abstract", "Author Keywords", "Year", "Index Keywords", "Source title"])),
    "IEEE Xplore": table(rows(["DOI", "Document Title", "Abstract", "Author Keywords", "Year", "Publication Title"])),
    "Lens": table(rows(["Lens ID", "Title", "Abstract", "Keywords", "Publication Year", "Fields of Study"])),
    "Dimensions": table([["About the data"], *rows(["Publication ID", "Title", "Abstract", "Keywords", "PubYear"])]),
    "OpenAlex": table(rows(["id", "display_name", "abstract", "keywords.display_name", "publication_year"], "|")),
    "Zotero": table(rows(["Key", "Title", "Abstract Note", "Manual Tags", "Date", "Item Type", "Automatic Tags"])),
    "Web of Science tab": "PT\tUT\tTI\tAB\tDE\tID\tPY\n" + each("J\t{0}\t{1}\t{2}\t{3}\tPLUS\t{4}\t\n"),
    "Web of Science tagged": "FN Clarivate\nVR 1.0\n"
    + each("PT J\nTI {1}\nDE {3}\nID PLUS\nAB {2}\nPY {4}\nUT {0}\nER\n\n", joint=";\n   ")
    + "EF",
    "RIS": RIS.encode("utf-8-sig"),
    "RIS restyled by an editor": RIS.replace("AB  - ", "AB\xa0 – ").replace("ER  - ", "ER  -"),
    "dates as a spreadsheet's day counts": table(rows()).replace("2019", "43500").replace("2020", "3 May 2020"),
    "PubMed restyled by an editor": each("PMID– {0}\nDP  - {4}\nTI\xa0 – {1} \nAB  -\xa0{2}\n{keys}\n", "OT  - {}\n"),
    "RIS with N2": RIS.replace("AB  -", "N2  -").replace("TI  -", "T1  -"),
    "RIS with a notice": RIS.replace("\nPY", f"\n{NOTICE}"),
    "RIS without types": RIS.replace("TY  - JOUR\n", ""),
    "RIS with some types missing": RIS.replace("TY  - JOUR\nID  - 008", "ID  - 008"),
    "RIS without end tags": RIS.replace("1.\n", "").replace("ER  - \n", ""),
    "PubMed": each(
        "PMID- {0}\nDP  - {4} Dec\nTI  - {1}\nAB  - {2}\nPT  - Review\nMH  - Humans\n{keys}\n", "OT  - *{}\n"
    ).replace("cool roofs", "cool \n      roofs"),
    "Scopus BibTeX": each(
        "@ARTICLE{{{0},\ntitle={{{1}}},\nabstract={{{2}}},\nauthor_keywords={{{3}}},\nkeywords={{index term}},\n"
        "note={{a}},\nnote={{b}},\nyear={{{4}}},\nsource={{Scopus}},\n}}\n"
    ),
    "BibTeX with empty fields": each(
        "@book{{{0},\nkeywords={{{3}}},\ntitle={{{1}}},\nabstract={{{2}}},\nyear={{{4}}},\ndoi={{}},\n}}\n"
    ),
    "Web of Science BibTeX": each(
        "@article{{ {0},\nTitle = {{{{{1}}}}},\nAbstract = {{{2}}},\nKeywords = {{{3}}},\n"
        "Keywords-Plus = {{PLUS}},\nYear = {4},\n}}\n",
        joint=";\n   ",
    )
    .replace("ã", r"{\~{a}}")
    .replace("ç", r"\c{c}"),
    "Cochrane text": each("Record #1 of 3\nID: {0}\nAU: Example A\nTI: {1}\nYR: {4}\nKY: {3}\nAB: {2}\n\n\n"),
    "Ovid text": each(
        " <1. >\n VN  - Ovid Technologies\n UI  - {0}\n TI  - {1}\n AB  - {2}\n DE  - Descriptor\n{keys} YR  - {4}\n\n",
        " KW  - {}\n",
    ),
    "Ovid text with long labels": each(
        "<1>\nUnique Identifier\n  {0}\nTitle\n  {1}\nMeSH Subject Headings\n    Humans\nKeyword Heading\n  -\n{keys}"
        "Abstract\n  {2}\nYear of Publication\n  {4}\n\n",
        "    {}\n",
    )
    .replace("Keyword Heading\n  -\nAbstract", "Abstract")
    .replace("  -\n", ""),
    "ProQuest text": f"{RULE}Report Information from ProQuest\n{RULE}Table of contents\n\n1. Subject: cities\n\n"
    + each(
        RULE + "Document 1 of 3\n\n{1}\n\nAuthor: Example, Ada\n\nhttp://example.org/1\n\nAbstract: {2}\n\n"
        "Full text: Not available.\n\nIdentifier / keyword: {3}\n\nProQuest document ID: {0}\n\n"
        "Publication year: {4}\n\nSchool code: 1\n\n"
    )
    + f"{RULE}Contact us at: http://example.org\n",
    "EndNote tagged": each("%0 Book\n%M {0}\n%A Example, A.\n%T {1}\n%X {2}\n%K {3}\n%D {4}\n\n", joint="\n"),
    "RefWorks tagged": each("RT Book\nID {0}\nT1 {1}\n{keys}AB {2}\nYR {4}\n\n", "K1 {}\n"),
    "ERIC nbib": each("OWN - ERIC\nTI  - {1}\n{keys}OID - {0}\nDP  - {4}\nAB  - {2}\n\n", "OT  - {}\n"),
    "unknown layout with colons": "My export\n\n"
    + each("Record 1\nID: {0}\nTitle: {1}\nKeywords: {3}\nAbstract:\n{2}\nShelf mark: A1\nYear: {4}\n-----\n"),
    "unknown layout with codes": each("AN  - {0}\nTI  - {1}\n{keys}AB  - {2}\nPY  - {4}\n\n", "KW  - {}\n"),
    "unknown layout with equals signs": each("id={0}\ntitle={1}\nabstract={2}\nkeywords={3}\nyear={4}\n"),
    "unknown layout with brackets": each("[id] {0}\n[title] {1}\n[abstract] {2}\n[keywords] {3}\n[year] {4}\n"),
    "unknown layout with labels above": each(
        "RECORD 1\nID\n  {0}\nTITLE\n  {1}\nABSTRACT\n  {2}\nAUTHOR KEYWORDS\n  {3}\nPUBLICATION YEAR\n  {4}\n\n"
    ).replace("AUTHOR KEYWORDS\n  \n", ""),
    "unknown layout with a body below": each("ID: {0}\nTitle: {1}\nKeywords: {3}\nDate: {4}\n\n{2}\n\n"),
    "Embase by row": table([["SEARCH QUERY", "city"], ["-----"], *BY_ROW]),
    "Embase by row in a workbook": excel(BY_ROW),
    "Embase by row beside an empty column": table([["", *row] for row in BY_ROW], ";").replace("TITLE", "Title", 1),
    "EndNote XML": '<?xml version="1.0"?><xml><records>'
    + each(
        "<record><rec-number>{0}</rec-number><titles><title><style>{1}</style></title></titles><keywords>{keys}"
        "</keywords><dates><year>{4}</year></dates><abstract><style>{2}\x0b</style></abstract></record>",
        "<keyword><style>{}</style></keyword>",
    )
    + "</records></xml>",
    "PubMed XML": '<?xml version="1.0"?>\n<!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd">\n<PubmedArticleSet>'
    + each(
        "<PubmedArticle><MedlineCitation><PMID>{0}</PMID><Article><Journal><PubDate><Year>{4}</Year></PubDate>"
        "</Journal><ArticleTitle>{1}</ArticleTitle><Abstract><AbstractText>{2}</AbstractText></Abstract></Article>"
        '<KeywordList Owner="NASA"><Keyword>Space</Keyword></KeywordList><KeywordList Owner="NOTNLM">{keys}'
        "</KeywordList></MedlineCitation></PubmedArticle>",
        "<Keyword>{}</Keyword>",
    ).replace("white", "<i>white</i>")
    + "</PubmedArticleSet>",
    "json nested deep": json.dumps({"facets": [{"n": 1}] * 9, "message": {"page": {"items": OBJECTS}}}),
    "json under a title": json.dumps({"title": "My data", "description": "All that we have found", "data": OBJECTS}),
    "json in envelopes": json.dumps({"hits": {"hits": [{"_score": 1, "_source": each} for each in OBJECTS]}}),
    "json in pages": json.dumps([{"page": 1, "results": OBJECTS[:2]}, {"page": 2, "results": OBJECTS[2:]}]),
    "json lines of pages": "\n".join(json.dumps({"meta": {"n": 1}, "data": [each]}) for each in OBJECTS),
    "json in parts": json.dumps({"train": OBJECTS[:2], "test": OBJECTS[2:]}),
    "json by id": json.dumps({each["id"]: {name: each[name] for name in PLAIN[1:]} for each in OBJECTS}),
    "json of lists": json.dumps(pd.DataFrame(OBJECTS).to_dict("list")),
    "json of columns by name": pd.DataFrame(OBJECTS, index=list("abc")).to_json(),
    "json split": pd.DataFrame(OBJECTS).to_json(orient="split"),
}


def essentials(corpus):
    return [(each.id, each.text, each.keyphrases, each.year) for each in corpus.documents]


@pytest.mark.parametrize("form", FILES)
def test_every_form_gives_the_same_corpus(form, tmp_path):
    assert essentials(load(saved(tmp_path, FILES[form]))) == EXPECTED


def test_a_data_frame_and_a_list_are_corpora():
    assert essentials(load(pd.DataFrame(OBJECTS))) == EXPECTED
    assert [each.text for each in load([each[1] for each in EXPECTED]).documents] == [each[1] for each in EXPECTED]


@pytest.mark.parametrize(("form", "source"), [("Scopus", ""), ("OpenAlex", "machine-assigned"), ("RIS", "mixes")])
def test_keywords_that_are_not_the_authors_are_named_as_such(form, source, tmp_path):
    found = snc_search.inspect(saved(tmp_path, FILES[form]))
    assert found.summary["format"].startswith(form)
    assert source in found.corpus.gold_source
    assert bool(source) == any("Keywords:" in line for line in found.lines())


def test_irregular_rows_are_counted(tmp_path):
    assert snc_search.inspect(saved(tmp_path, FILES["surplus fields"])).summary["noted"] == {
        "rows with surplus fields": 1
    }


def test_files_merge_and_a_record_in_both_is_kept_once_in_its_fuller_form(tmp_path):
    header = ["DOI", "Title", "Abstract", "Author Keywords", "EID"]
    one = [header, ["10.1000/A", "Roofs", "", "", "x"], ["", "Trees", "Trees give shade.", "", "x"], ["", "Editorial"]]
    other = [
        header,
        ["https://doi.org/10.1000/a", "Roofs", "Roofs stay cool."],
        ["", "TREES", "Trees give shade", "shade"],
    ]
    other += [["10.1000/b", "Editorial", "", "", "x"]]
    found = snc_search.inspect(saved(tmp_path, table(one), "a.csv"), saved(tmp_path, table(other), "b.csv"))
    expected = [("Roofs. Roofs stay cool.", ()), ("TREES. Trees give shade", ("shade",)), *[("Editorial", ())] * 2]
    assert [(each.text, each.keyphrases) for each in found.corpus.documents] == expected
    assert (found.summary["records"], found.summary["dropped"]) == (6, {"duplicate records": 2})


def test_the_same_answer_twice_stays_and_is_counted(tmp_path):
    survey = "Respondent,Age,What would you change?\n1,30,More trees in my street\n1,41,More trees in my street\n"
    found = snc_search.inspect(saved(tmp_path, survey + "3,25,\n4,52,Buses that run at night", "survey.csv")).summary
    assert (found["documents"], found["noted"], found["dropped"]) == (3, {"repeated texts, kept": 1}, {"no text": 1})


@pytest.mark.parametrize("header", ["text\n", "id,text\n1,"])
def test_unquoted_commas_in_a_last_column_of_text_lose_nothing(header, tmp_path):
    assert (
        load(saved(tmp_path, f"{header}Trees, roofs, and rain", "a.csv")).documents[0].text == "Trees, roofs, and rain"
    )


def test_a_broken_bibtex_entry_is_listed_as_dropped(tmp_path):
    content = "@article{bad,\ntitle={Lost roofs},\nabstract={Open {brace},\n}\n" + FILES["Scopus BibTeX"]
    corpus = load(saved(tmp_path, content, "a.bib"))
    assert essentials(corpus) == EXPECTED
    assert [(each.id, each.title, each.reason) for each in corpus.dropped] == [
        ("bad", "Lost roofs", "broken syntax, not read")
    ]


def test_options_override(tmp_path):
    content = "nr~when~text~said~tags\n1~3/4/2001~ignore~Łódź has many trees~trees".encode("cp1250")
    options = {"separator": "~", "encoding": "cp1250", "text": "Said", "id": "nr", "year": "when", "keywords": "tags"}
    assert essentials(load(saved(tmp_path, content), **options)) == [("1", "Łódź has many trees", ("trees",), 2001)]


def test_a_folder_of_texts_with_keys(tmp_path):
    (tmp_path / "keys").mkdir()
    files = {
        "a.txt": "Trees\ngive shade.",
        "a.key": "trees\nshade",
        "b.md": "# Roofs\n\nThey *stay* [cool](http://x.y).",
    }
    for name, content in (files | {"keys/b.key": "roofs", "photo.jpg": b"\0"}).items():
        saved(tmp_path, content, name)
    assert essentials(load(tmp_path)) == [
        ("a", "Trees give shade.", ("trees", "shade"), None),
        ("b", "Roofs They stay cool.", ("roofs",), None),
    ]


def test_a_file_with_a_text_on_each_line(tmp_path):
    lines = ["more trees, please", "Summary", "buses, trams; and bikes", "the text is too small"]
    assert [each.text for each in load(saved(tmp_path, "\n\n".join(lines))).documents] == lines


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("", "a.csv", "no text in"),
        ("id,text\n", "a.csv", "no text in"),
        (bytes(range(256)) * 4, "a.csv", "not text"),
        (b"PK\x03\x04 broken", "a.xlsx", "not a spreadsheet"),
        (b"\x1f\x8b broken", "a.gz", "cannot be read"),
        ('{"text": "a"}\n{"text": ', "a.jsonl", "not valid JSON.*line 2"),
        ('id,text\n1,"Open\n2,"Closed"\n', "a.csv", "quotation mark on line 2"),
        ("nr,age\n1,30\n2,40", "a.csv", "No column looks like text.*'nr', 'age'"),
        ("likes,dislikes\nthe trees in my street,the noise of the cars", "a.csv", "'likes', 'dislikes'.*--text"),
        ("text,abstract\nthe trees,the cars", "a.csv", "'text', 'abstract'.*--text"),
        ("text\n" + "Die Bäume in der Stadt spenden im Sommer viel Schatten.\n" * 9, "a.csv", "--language de"),
        ("the river rose in the night and the people of the\n" * 20, "a.txt", "--window paragraph"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(content, name, message, tmp_path):
    with pytest.raises(snc_search.InputError, match=message):
        load(saved(tmp_path, content, name))


@pytest.mark.parametrize(
    ("limit", "value"),
    [("FILE_BYTES", 5_000), ("DOCUMENTS", 99), ("DOCUMENT_CHARACTERS", 50), ("CORPUS_CHARACTERS", 5_000)],
)
def test_input_past_a_limit_is_refused(limit, value, tmp_path, monkeypatch):
    monkeypatch.setattr(f"snc_search.corpus.limits.{limit}", value)
    packed = gzip.compress(b"text\n" + b"The trees of the city give shade to the people in it.\n" * 100)
    with pytest.raises(snc_search.InputError, match=f"past the limit of {value:,}"):
        load(saved(tmp_path, packed, "a.csv.gz"))


ANSWERS = ["Well, the bus is slow at night", "More trees in the street", "Yes, the park is too small, I think", "Class"]
QUOTED = [f'"{answer}"' for answer in ANSWERS]


def numbered(template):
    return "\n".join(
        template.format(number, quoted, plain)
        for number, (quoted, plain) in enumerate(zip(QUOTED, ANSWERS, strict=True))
    )


@pytest.mark.parametrize(
    "content",
    [
        "answer\n" + numbered("{2}"),
        numbered("{1}"),
        "id,text,year\n" + numbered("{0},{2},2020"),
        ",comment,score\n" + numbered("{0},{1},5"),
        "doi,text\n" + numbered("10.1000/a,{1}"),
        "nr,Q1,kind\n" + numbered("r{0},{1},Text"),
        "Q1,Q2\n" + numbered("{1},") + "it would be nice to have more of a say",
        'Date,Q1\nStart Date,What would you change?\n"{""ImportId"":""a""}","{""ImportId"":""b""}"\n'
        + numbered("2020,{1}"),
    ],
)
def test_a_survey_keeps_every_answer_whole(content, tmp_path):
    assert [each.text for each in load(saved(tmp_path, content, "survey.csv")).documents] == ANSWERS


def test_a_body_beside_a_title_and_an_inverted_abstract_are_text():
    assert (
        load([{"title": "The trees in our street", "selftext": "They died."}]).documents[0].text.endswith("They died.")
    )
    work = {"display_name": "Shade", "publication_year": 2020, "abstract_inverted_index": '{"cool": [1], "Trees": [0]}'}
    assert load([work]).documents[0].text == "Shade. Trees cool"


def test_stray_quotes_in_a_tab_export_swallow_no_record(tmp_path):
    titles = ['"Smart cities and the poor', "Trees in the street", 'Screens of 5"']
    content = "\n".join(f"{row}\t" + "x\t" * 9 for row in ["PT\tTI", *(f"J\t{title}" for title in titles)])
    assert [each.text for each in load(saved(tmp_path, content)).documents] == titles


def test_a_folders_exports_are_read_without_its_readme_or_our_results(tmp_path):
    (tmp_path / "results").mkdir()
    files = {
        "a.csv": FILES["csv"],
        "README.txt": "Our data.",
        "results/.snc-search.json": '{"b.csv": "first"}',
        "results/b.csv": FILES["csv"],
    }
    for name, content in files.items():
        saved(tmp_path, content, name)
    assert essentials(load(tmp_path)) == EXPECTED


def test_texts_in_a_folder_may_look_like_tables(tmp_path):
    texts = ['["Laughter"] she said to the crowd', "Date, 3 May\nPresent, all of the members"]
    for number, text in enumerate(texts):
        saved(tmp_path, text, f"{number}.txt")
    assert [each.text for each in load(tmp_path).documents] == [" ".join(text.split()) for text in texts]


@pytest.mark.parametrize("line", ["EXPORT DATE: 3 May 2020", "PMID: 123"])
def test_an_export_that_is_not_read_is_not_taken_for_lines_of_text(line, tmp_path):
    with pytest.raises(snc_search.InputError, match=r"Export it|Save it"):
        load(saved(tmp_path, f"A title\n{line}\nAn abstract"))


def test_one_byte_of_another_encoding_does_not_garble_the_rest(tmp_path):
    (tmp_path / "a.csv").write_bytes("text\nThe café is naïve\n".encode() + "The décor of the room\n".encode("cp1252"))
    assert [each.text for each in load(tmp_path / "a.csv").documents] == ["The café is naïve", "The décor of the room"]


def test_a_mistyped_name_in_a_list_of_files_is_not_a_text(tmp_path):
    with pytest.raises(snc_search.InputError, match=r"no file or folder 'b\.cvs'"):
        load([str(saved(tmp_path, FILES["csv"], "a.csv")), "b.cvs"])


@pytest.mark.parametrize("header", ["TI;AB;DE;PY", "Titre;Résumé;Mots-clés;Année", "Título;Resumen;Palabras clave;Año"])
def test_field_tags_and_other_languages_name_columns(header, tmp_path):
    (document,) = load(saved(tmp_path, f"{header}\nShade;Trees cool the street.;trees, heat;2020\n")).documents
    assert (document.text, document.keyphrases, document.year) == (
        "Shade. Trees cool the street.",
        ("trees", "heat"),
        2020,
    )


def test_a_title_can_be_named(tmp_path):
    path = saved(tmp_path, "Heading,text\nShade,Trees cool the street.\n")
    assert load(path, title="heading").documents[0].text == "Shade. Trees cool the street."


def test_of_two_sheets_of_records_the_user_chooses(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        for name, texts in {"All": ["The trees of the city"] * 2, "Included": ["The roofs of the city"]}.items():
            pd.DataFrame({"text": texts}).to_excel(book, sheet_name=name, index=False)
    with pytest.raises(snc_search.InputError, match=r"'All', 'Included'.*--sheet"):
        load(path)
    assert [each.text for each in load(path, sheet="included").documents] == ["The roofs of the city"]


def test_a_thesaurus_beside_the_exports_is_not_a_document(tmp_path):
    saved(tmp_path, FILES["csv"], "a.csv")
    thesaurus = saved(tmp_path, "label\treplace by\nroof\troofs\n", "terms.txt")
    assert essentials(read_corpus([tmp_path], ReadOptions(), print, besides=[thesaurus, None])) == EXPECTED
