import random

import pandas as pd
import pytest

import snc_search
from snc_search.corpus.cleaning import duplicates
from tests.corpus.awkward_files import awkward
from tests.support import cli, read_rows, write_rows

ABSTRACT, OTHER = (row["text"] for row in read_rows()[:2])
TITLE = "Street trees and the behaviour of walkers"
BLANK = {"title": TITLE, "abstract": "", "doi": "", "authors": "", "year": ""}
DOI, TEXT = {"doi": "10.5555/a(1)"}, {"abstract": ABSTRACT}
AUTHOR = {"authors": "Müller, A.; Example, B.", "year": 2020}


@pytest.mark.parametrize(("file", "kept"), [("shared_doi.ris", 4), ("same_paper_no_doi.ris", 1), ("doi_in_L3.ris", 1)])
def test_an_export_has_each_publication_once(file, kept):
    assert len(awkward(file).corpus.documents) == kept


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (DOI, {"doi": "https://doi.org/10.5555/A%281%29.", "title": TITLE.upper() + "."}),
        (DOI, DOI | {"title": f"{TITLE}: a survey"}),
        (DOI | TEXT, DOI | TEXT | {"title": "Street trees and the conduct of walkers"}),
        (TEXT, {"abstract": "Background " + ABSTRACT.replace(" the ", " a ", 1)}),
        (TEXT | DOI, {"abstract": ABSTRACT[:150] + "...", "title": TITLE.replace("behaviour", "behavior")}),
        (AUTHOR | TEXT, {"authors": ["Anna Muller", "Ben Example"], "year": 2020}),
        (AUTHOR | {"title": f"{TITLE}, Part II"}, AUTHOR | {"title": f"{TITLE}: part 2"}),
        ({"year": 2020}, {"year": 2020}),
        (AUTHOR | {"authors": "Example, Ada B.; Sample, Bo"}, AUTHOR | {"authors": "B, Example Ada; Sample, Bo"}),
        (AUTHOR | TEXT, AUTHOR | {"abstract": " ".join(sorted(ABSTRACT.split()))}),
        (AUTHOR | {"title": f"{TITLE} with Ca2+"}, AUTHOR | {"title": f"{TITLE} with Ca(2+)"}),
    ],
)
def test_a_like_title_that_another_field_backs_is_one_publication(one, other):
    assert snc_search.inspect([BLANK | one, BLANK | other]).summary["documents"] == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (DOI | AUTHOR | TEXT | {"title": f"{TITLE}, Part I"}, DOI | AUTHOR | TEXT | {"title": f"{TITLE}, Part II"}),
        (AUTHOR | TEXT, AUTHOR | TEXT | {"title": f"{TITLE}, Part II"}),
        (AUTHOR | {"title": f"{TITLE} in male rats"}, AUTHOR | {"title": f"{TITLE} in female rats"}),
        (AUTHOR, AUTHOR | {"title": f"Erratum: {TITLE}"}),
        (AUTHOR | DOI, AUTHOR | {"doi": "10.5555/b"}),
        (AUTHOR, AUTHOR | {"year": 2021}),
        (AUTHOR, {"authors": "Example, B.; Müller, A.", "year": 2020}),
        (TEXT, {"abstract": OTHER}),
        (AUTHOR | TEXT, AUTHOR | {"abstract": OTHER}),
        (AUTHOR | {"authors": "Wang, Li"}, AUTHOR | {"authors": "Wang, Jun"}),
        (AUTHOR | {"authors": "Wang, Li"}, AUTHOR | {"authors": "Zhang, Li"}),
        (AUTHOR | {"title": f"HER2+ and {TITLE}"}, AUTHOR | {"title": f"HER2- and {TITLE}"}),
        (AUTHOR | {"title": f"{TITLE} in C++"}, AUTHOR | {"title": f"{TITLE} in C#"}),
        (AUTHOR | {"title": "Editorial"}, AUTHOR | {"title": "Editorial"}),
        (DOI | TEXT | {"title": "Poster"}, DOI | {"title": "Poster", "abstract": OTHER}),
    ],
)
def test_distinct_publications_stay_apart(one, other):
    assert snc_search.inspect([BLANK | one, BLANK | other]).summary["documents"] == 2


def test_every_dropped_record_is_listed_with_its_file_its_reason_and_the_record_kept(tmp_path):
    one = write_rows(tmp_path / "a.jsonl", [BLANK | DOI | {"id": "bare"}, BLANK | {"id": "empty", "title": "NA"}])
    rows = [BLANK | DOI | TEXT | {"id": "long"}, BLANK | {"id": "keyed", "abstract": ABSTRACT[:150], "keywords": "a"}]
    other = write_rows(tmp_path / "b.jsonl", rows)
    found = snc_search.inspect(one, other)
    assert found.dropped.to_numpy().tolist() == [
        ["empty", "", "a.jsonl", "no text", "", ""],
        ["bare", TITLE, "a.jsonl", "duplicate records", "keyed", TITLE],
        ["long", TITLE, "b.jsonl", "duplicate records", "keyed", TITLE],
    ]
    assert [(each.text, each.keyphrases) for each in found.corpus.documents] == [(f"{TITLE}. {ABSTRACT}", ("a",))]
    assert "bare (duplicate records, kept as keyed)" in cli("inspect", one, other).stdout
    assert list(snc_search.inspect(["Trees"]).dropped) == ["id", "title", "file", "reason", "kept_id", "kept_title"]


@pytest.mark.parametrize("shared", [DOI, {"title": TITLE} | AUTHOR])
def test_records_that_share_a_field_are_not_all_compared_and_their_copies_are_found(shared, monkeypatch):
    draw, words = random.Random(0), " ".join(row["text"] for row in read_rows()).split()
    rows = [
        BLANK | {"title": " ".join(draw.sample(words, 8)), "abstract": " ".join(draw.sample(words, 40))} | shared
        for _ in range(500)
    ]
    compared, compare = [], duplicates.is_same_publication
    monkeypatch.setattr(duplicates, "is_same_publication", lambda *pair: compared.append(1) or compare(*pair))
    copies = [row | {"abstract": row["abstract"] + " Indeed."} for row in rows[:50]]
    assert snc_search.inspect(pd.DataFrame(rows + copies)).summary["documents"] == 500
    assert len(compared) < 20 * 550


def test_two_databases_give_each_shared_paper_once(data):
    files = data / "exports/scopus_csv/datamgmt_2025.csv", data / "exports/wos_xls/datamgmt_2025.xls"
    assert snc_search.inspect(*files).summary["dropped"] == {"duplicate records": 8}
