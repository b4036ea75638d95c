"""Real exports of each database."""

import csv
from dataclasses import replace

import snc_search
from snc_search.corpus.loading import load


def test_every_export_has_its_listed_counts(data):
    listed = csv.DictReader((data / "exports" / "sources.tsv").read_text().splitlines(), delimiter="\t")
    exports = [row for row in listed if "thesaurus" not in row["file"]]
    assert len(exports) > 15
    for row in exports:
        found = snc_search.inspect(data / "exports" / row["file"]).summary
        expected = [int(row[name]) for name in ("records", "with_abstract", "with_author_keywords")]
        assert [found["records"], found["with_abstract"], found["with_keywords"]] == expected, row["file"]


def test_web_of_sciences_three_forms_give_one_corpus(data):
    corpora = map(load, data.glob("exports/wos_*/wosfile*"))
    one, *others = ([replace(each, file="") for each in corpus.documents] for corpus in corpora)
    assert others == [one, one]


def test_no_publisher_is_left_in_a_scopus_export(data):
    texts = " ".join(each.text for each in load(data / "exports/scopus_csv/p2p_2020.csv").documents)
    assert [word for word in ("©", "Elsevier", "Springer", "rights reserved") if word in texts] == []
