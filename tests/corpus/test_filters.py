"""--years, --types and --from-keywords."""

import json

import pytest

import snc_search
from snc_search.corpus.loading import load
from tests.support import cli, saved, write_rows

TEXT = "The trees in our street give shade."
FIELDS = [(2009, "Article; Early Access"), (2010, "Review"), (2015, "Book Review"), (2020, "CONF"), (None, "")]
ROWS = [{"id": id, "text": TEXT, "year": year, "type": type} for id, (year, type) in zip("abcde", FIELDS, strict=True)]


def kept(corpus):
    return "".join(each.id for each in corpus.documents)


@pytest.mark.parametrize(
    ("years", "ids", "words"),
    [
        ("2010-2015", "bc", "years 2010 to 2015"),
        (" 2010 – 2015", "bc", "years 2010 to 2015"),
        ((2010, 2015), "bc", "years 2010 to 2015"),
        ("2015-", "cd", "years from 2015"),
        ([2015, None], "cd", "years from 2015"),
        ("-2010", "ab", "years up to 2010"),
        (2020, "d", "year 2020"),
    ],
)
def test_years(years, ids, words):
    corpus = load(ROWS, years=years)
    assert (kept(corpus), corpus.filters) == (ids, words)
    assert [each.reason for each in corpus.dropped] == ["outside the years"] * (4 - len(ids)) + ["no year"]


@pytest.mark.parametrize(
    ("types", "ids"),
    [("ARTICLE", "a"), ("journal article, review", "ab"), (["Proceedings Paper"], "d"), ("inproceedings", "d")],
)
def test_types(types, ids):
    corpus = load(ROWS, types=types)
    assert kept(corpus) == ids
    assert [each.reason for each in corpus.dropped] == ["another document type"] * (4 - len(ids)) + ["no document type"]


def test_a_paper_stays_if_any_of_its_copies_would():
    paper = {"title": "Street trees and the shade they give", "doi": "10.5555/a"}
    copies = [paper | {"abstract": TEXT, "year": 2019, "type": "Letter"}, paper | {"year": 2020}]
    copies += [paper | {"type": "Article"}]
    corpus = load(copies, years="2020-", types="article", groups="year")
    (found,) = corpus.documents
    assert (found.year, found.label, found.type, found.text.endswith(TEXT)) == (2020, "2020", "Article", True)
    assert [each.reason for each in corpus.dropped] == ["duplicate records"] * 2


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (ROWS, {"years": "last five"}, "--years takes 2010-2024"),
        (ROWS, {"years": "-"}, "--years takes 2010-2024"),
        (ROWS, {"years": "2020-2010"}, "2010-2020"),
        (ROWS, {"years": 1999}, "No record is left.*from 2009 to 2020"),
        (ROWS, {"types": "Article,Reveiw"}, "mean 'Review'.*Article, Early Access, Review, Book Review, Conference"),
        (ROWS, {"types": 5}, "--types takes"),
        (ROWS, {"groups": "town"}, "no column 'town' for --groups"),
        (ROWS, {"groups": "type", "label": "id"}, "only one"),
        (ROWS, {"from_keywords": True}, "no record has any"),
        (ROWS, {"from_keywords": True, "window": "sentence"}, "does not go with --window"),
        ([TEXT], {"years": 2020}, "no record has one"),
        ([TEXT], {"types": "Article"}, "no record has one"),
        ([{"id": 1, "keywords": "shade; trees"}], {}, "--from-keywords"),
        ([{"title": "", "abstract": "NA", "keywords": "shade; trees"}], {}, "--from-keywords"),
    ],
)
def test_what_cannot_be_met_is_refused(rows, options, message):
    with pytest.raises(snc_search.InputError, match=message):
        load(rows, **options)


def test_keywords_alone_are_enough_in_any_language(tmp_path):
    cells = [f"städtische bäume {number}; schatten der straßen; kühlung und wärme" for number in range(30)]
    corpus = load(saved(tmp_path, "\n".join(["Author Keywords", *cells, "N/A"]), "a.csv"), from_keywords=True)
    assert [each.text for each in corpus.documents] == cells
    assert (corpus.text_parts, [each.reason for each in corpus.dropped]) == ("keywords", ["no keywords"])


def test_from_keywords_keeps_the_texts_that_there_are():
    rows = [{"text": TEXT * 300, "keywords": "shade"}, {"text": TEXT}, {"keywords": ["roofs", "heat"]}]
    corpus = load(rows, from_keywords=True)
    assert [each.text for each in corpus.documents] == [TEXT * 300, "roofs; heat"]
    assert [(each.id, each.reason) for each in corpus.dropped] == [("2", "no keywords")]


def test_the_command_takes_the_filters(tmp_path):
    flags = ["--years", "-2015", "--types", "article,review", "--groups", "file", "--json"]
    found = json.loads(cli("inspect", write_rows(tmp_path / "a.jsonl", ROWS), *flags).stdout)
    assert (found["documents"], found["filters"]) == (2, "years up to 2015; document type article or review")
    assert found["sources"] == [{"file": "a.jsonl", "database": "", "records": 5}]
