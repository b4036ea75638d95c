"""Which column holds what, and the form in which authors, dates and the like reach the table."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import snc_search
from snc_search.corpus.loading import load
from snc_search.corpus.options import ReadOptions
from snc_search.corpus.readers.columns import layout_of
from snc_search.corpus.readers.sources import tables_of
from snc_search.corpus.thesaurus import read_rules
from tests.support import saved

TEXT = "The trees in our street give shade."


def first_cells(source):
    """Each role's cell in the first record."""
    ((_, table, _),) = tables_of(source, [source], ReadOptions(), Counter(), ())
    roles = layout_of(table, {}).roles
    return {role: next(filter(None, (table.columns[name][0] for name in names)), "") for role, names in roles.items()}


@pytest.mark.parametrize(
    "content",
    [
        "TY  - JOUR\nM3  - Article\nTI  - Shade\nAU  - Example, A.\nAU  - Sample, B.\nPY  - 2015\nDA  - 2015/03/02/\n"
        "T2  - Cities\nL3  - 10.5555/a\nN1  - Export Date: 5 May 2024; Cited By: 7\nER  -\n",
        "PT J\nAU Example, A.\n   Sample, B.\nTI Shade\nSO Cities\nDT Article\nTC 7\n"
        "PD MAR 2\nPY 2015\nDI 10.5555/a\nER\n",
        "@article{a,\ntitle={Shade},\nauthor={Example, A. and Sample, B.},\njournal={Cities},\nyear=2015,\nmonth=mar,\n"
        "day={2},\nurl={https://doi.org/10.5555/a},\nnote={cited By 7},\ndocument_type={Article}}",
        "Authors,Title,Year,Date,Source title,Cited by,DOI,Document Type,Source\n"
        '"Example, A., Sample, B.",Shade,2015,2 Mar 2015,Cities,7,10.5555/a,Article,Scopus',
        json.dumps(
            {
                "title": ["Shade"],
                "author": [{"given": "A.", "family": "Example"}, {"given": "B.", "family": "Sample"}],
                "issued": {"date-parts": [[2015, 3, 2]]},
                "container-title": "Cities",
                "is-referenced-by-count": 7,
                "DOI": "10.5555/a",
                "type": "Article",
            }
        ),
        json.dumps(
            {
                "display_name": "Shade",
                "authorships": [{"author": {"display_name": name}} for name in ("Example, A.", "Sample, B.")],
                "publication_year": 2015,
                "publication_date": "2015-03-02",
                "primary_location": {"source": {"display_name": "Cities"}},
                "cited_by_count": 7,
                "doi": "10.5555/a",
                "type": "Article",
            }
        ),
    ],
)
def test_every_format_gives_the_same_metadata(content, tmp_path):
    cells = first_cells(saved(tmp_path, content))
    assert [cells.get(role) for role in ("authors", "year", "source", "citations", "doi", "type", "text")] == [
        ["Example, A.", "Sample, B."],
        *("2015-03-02", "Cities", "7", "10.5555/a", "Article", None),
    ]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Example A, Sample BC, Other D", ["Example A", "Sample BC", "Other D"]),
        ("Ada Example, Bo Sample and Cy Other", ["Ada Example", "Bo Sample", "Cy Other"]),
        ("Ada Example|Bo Sample", ["Ada Example", "Bo Sample"]),
        ("Example, Ada; Sample, Bo; ", ["Example, Ada", "Sample, Bo"]),
        ("Example, Ada Mary", ["Example, Ada Mary"]),
        ("[No author name available]", ""),
    ],
)
def test_authors_are_told_apart(cell, names):
    assert first_cells([{"text": TEXT, "authors": cell}])["authors"] == names


def test_a_surname_of_two_words_does_not_make_commas_part_the_authors():
    cells = ["La Example, Ada Mary", *["Da Sample, Bo Tom and Other, Cy"] * 5]
    found = [each.authors for each in load([{"text": TEXT, "authors": cell} for cell in cells]).documents]
    assert found[:2] == [("La Example, Ada Mary",), ("Da Sample, Bo Tom", "Other, Cy")]


@pytest.mark.parametrize(
    ("fields", "date"),
    [
        ({"created_utc": 1425254400.0}, "2015-03-02"),
        ({"timestamp": 1425254400000}, "2015-03-02"),
        ({"created_at": "Mon Mar 02 10:00:00 +0000 2015"}, "2015-03-02"),
        ({"date": pd.Timestamp("2015-03-02 10:00")}, "2015-03-02"),
        ({"year": 2015, "month": 3}, "2015-03"),
        ({"year": 2015, "date": "2014-12-30"}, "2015"),
        ({"year": 2015, "date": "3/2/2015"}, "2015"),
        ({"year": "2015-16"}, "2015"),
    ],
)
def test_a_date_is_as_full_as_is_safe(fields, date):
    assert first_cells([{"text": TEXT} | fields])["year"] == date


@pytest.mark.parametrize("name", ["Authors", "Affiliations", "Wer"])
def test_names_are_never_the_text(name):
    names = "Example A, Sample B, Madeup C, Placeholder D, Invented E"
    assert [each.text for each in load([{"title": "The trees of the city", name: names}]).documents] == [
        "The trees of the city"
    ]


@pytest.mark.parametrize(
    "keywords",
    [
        [{"name": "shade", "score": 1}, {"name": "trees"}],
        [{"id": "k1", "kw": "shade", "weight": 0.5}, {"id": "k2", "kw": "trees"}],
        {"keyword": [{"$": "shade"}, {"$": "trees"}]},
        [("shade", 0.7), ("trees", 0.4)],
        {"shade": 0.7, "trees": 0.4},
        np.array(["shade", "trees"]),
        "[{'name': 'shade'}, {'name': 'trees'}]",
        '[{"term": "shade", "major": true}, {"term": "trees"}]',
    ],
)
def test_keywords_of_any_shape(keywords):
    records = [{"text": TEXT, "keywords": keywords}]
    for corpus in (records, pd.DataFrame(records)):
        assert load(corpus).documents[0].keyphrases == ("shade", "trees")


@pytest.mark.parametrize(
    ("content", "options", "source"),
    [
        ("@article{9123456,\ntitle={Shade},\ndoi={10.1109/a},\nkeywords={Vegetation;shade}}", {}, "IEEE"),
        ("@article{a,\ntitle={Shade},\nkeywords={shade}}", {}, "may hold index terms"),
        ("@article{a,\ntitle={Shade},\nkeywords={shade},\nkeywords-plus={HEAT}}", {}, ""),
        ("TI,AB,DE,DB\nShade,Trees,shade,OPENALEX", {}, "machine-assigned"),
        ("id,title,keywords\nhttps://openalex.org/W1,Shade,shade", {}, "machine-assigned"),
        ("Title,Abstract,MeSH terms\nShade,Trees,Plants", {"keywords": "mesh terms"}, "index terms"),
        ("TI,AB,DE,ID\nShade,Trees,shade,HEAT", {"keywords": "ID"}, "index terms"),
        ("TY  - JOUR\nTI  - Shade\nKW  - shade\n", {"keywords": "KW"}, "mixes"),
        ('Title,Abstract,Keywords\nShade,Trees,"Humans\nFemale\nMiddle Aged"', {}, "index terms"),
        ("Title,Abstract,Keywords\nShade,Trees,early humans; female", {}, ""),
        ("Title,Abstract,mine\nShade,Trees,shade", {"keywords": "mine"}, ""),
    ],
)
def test_other_keywords_never_pass_as_the_authors(content, options, source, tmp_path):
    corpus = load(saved(tmp_path, content), **options)
    assert corpus.labelled and source in corpus.gold_source and bool(source) == bool(corpus.gold_source)


@pytest.mark.parametrize("index", [[0, 1], [17, 4], ["b", "a"], pd.Index([1, 0], name="paper")])
def test_a_data_frames_index_names_its_documents(index):
    frame = pd.DataFrame({"text": [TEXT, "The roofs stay cool."]}, index=index)
    for corpus in (frame, frame.text):
        assert [each.id for each in load(corpus).documents] == list(map(str, index))
    assert [each.id for each in load(frame.assign(id=["x", "y"])).documents] == ["x", "y"]


ANSWERS = [f"The {thing} of our street need more care." for thing in ("trees", "roofs", "drains", "lamps", "walls")]


@pytest.mark.parametrize(
    "columns",
    [
        {"Title": ["Dr", "Ms", "Mr", "Mrs", "Prof."]},
        {"Title": ["Senior Lecturer", "Head of Parks", "Nurse", "Data Analyst", "Gardener"]},
        {"Title": ["Frau", "Herr", "Frau", "Herr", "Frau"], "Description": ["Resident"] * 3 + ["Visitor"] * 2},
    ],
)
def test_a_forms_stock_values_are_no_part_of_the_text(columns):
    assert [each.text for each in load(pd.DataFrame(columns | {"Your view": ANSWERS})).documents] == ANSWERS


def test_a_real_or_chosen_title_stays_beside_a_stock_description():
    frame = pd.DataFrame({"Title": ["Oaks", "Tiles", "Rain", "Light", "Ivy"], "Description": "Visitor", "Q1": ANSWERS})
    assert load(frame).documents[0].text == f"Oaks. {ANSWERS[0]}"
    assert load(frame.assign(Title="Dr"), title="Title").documents[0].text == f"Dr. {ANSWERS[0]}"


@pytest.mark.parametrize("columns", [["answer", "town"], ["What is missing?", "town"], ["wish", "id"]])
def test_short_answers_are_the_text_where_there_is_no_prose(columns):
    answers = ["parking", "more buses", "cycle lanes"] * 20
    frame = pd.DataFrame(zip(answers, ["Old Town"] * 60, strict=True), columns=columns)
    assert [each.text for each in load(frame).documents] == answers


def test_a_column_of_prose_that_is_not_read_is_named():
    frame = pd.DataFrame({"Good": [each * 3 for each in ANSWERS], "Bad": ANSWERS, "Sent": "3 May at 10:00"})
    assert ["'Bad'" in note for note in snc_search.inspect(frame).summary["noted"]] == [True]


def test_a_column_may_be_named_by_a_number():
    assert load(pd.DataFrame([[TEXT, "The roofs stay cool."]]), text=0).documents[0].text == TEXT


def test_a_note_beside_a_sheets_table_shifts_nothing(tmp_path):
    rows = [["id", "text", "year", None], *([number, TEXT, 2020, None] for number in range(50)), [50, TEXT, 2020, "x"]]
    pd.DataFrame(rows).to_excel(tmp_path / "a.xlsx", header=False, index=False)
    assert {(each.text, each.year) for each in load(tmp_path / "a.xlsx").documents} == {(TEXT, 2020)}


def test_rules_from_pandas_may_have_gaps():
    frame = pd.DataFrame({"Label": ["roof", "study", None], "Replace by": ["roofs", np.nan, "x"]})
    for thesaurus in (frame, frame.set_index("Label")["Replace by"], {"roof": "roofs", "study": np.nan}):
        assert read_rules(thesaurus, pd.Series(["aim", np.nan])) == (("aim", ""), ("roof", "roofs"), ("study", ""))


@pytest.mark.parametrize("rules", [(["roof"], None), (pd.DataFrame({"a": [1]}), None), (None, 5)])
def test_rules_of_another_kind_are_refused(rules):
    with pytest.raises(snc_search.InputError, match=r"thesaurus|stop_phrases"):
        read_rules(*rules)
