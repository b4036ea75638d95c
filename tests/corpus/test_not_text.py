"""Placeholders, tags, links, transcripts' marks and boilerplate."""

import re

import pytest

import snc_search
from snc_search.corpus.cleaning.keywords import split_keywords
from snc_search.corpus.loading import load
from tests.corpus.awkward_files import awkward
from tests.support import read_rows, saved

TEXTS = [row["text"] for row in read_rows()[:30]]
SENTENCES = [text.split(". ")[0] + "." for text in TEXTS]


def texts_of(*corpus):
    return [each.text for each in load(*corpus).documents]


@pytest.mark.parametrize(
    ("file", "expected"),
    [("na_abstract.csv", (5, 1, 5)), ("reddit.jsonl", (6, 2, 6)), ("reddit_comments.csv", (45, 30, 30))],
)
def test_a_placeholder_or_an_address_is_no_text(file, expected):
    found = awkward(file)
    assert (found.summary["records"], found.summary["with_abstract"], found.summary["documents"]) == expected
    texts = " ".join(each.text for each in found.corpus.documents)
    assert not re.search(r"\b(?:NA|NULL|nan|None|removed|deleted|wiki)\b", texts)


def test_short_answers_are_text_and_a_placeholder_gives_way_to_the_next_column():
    answers = ["No", "Nothing", "None of the buses", "Removed"]
    assert texts_of([*answers, "#N/A", "<NA>", "[ Removed by Reddit ]", "-"]) == answers
    assert texts_of([{"TY": "JOUR", "ER": "", "TI": "NA", "AB": "NA", "N2": "Trees cool."}]) == ["Trees cool."]


def test_placeholders_and_tools_tags_are_no_keywords():
    assert awkward("keyword_placeholders.ris").summary["with_keywords"] == 0
    cells = ["heat; ASReview_relevant; eppi-reviewer4", ["NULL"], "Na; K", "Rayyan; ASReview"]
    assert split_keywords(cells) == [("heat",), (), ("Na", "K"), ("Rayyan", "ASReview")]


@pytest.mark.parametrize(
    ("file", "first"),
    [("zoological_record.txt", ("Apis ficta", "Habitat management")), ("cochrane.csv", ("Humans", "Diet"))],
)
def test_index_terms_are_named_as_such_and_hold_no_brackets(file, first):
    corpus = awkward(file).corpus
    assert "index terms" in corpus.gold_source
    assert corpus.documents[0].keyphrases[:2] == first
    assert not re.search(r"[\[\]*]|economics", " ".join(corpus.documents[0].keyphrases))


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Trees/*physiology/growth & development; Trees/genetics; Humans", ("Trees", "Humans")),
        (["Stress, Heat [*prevention & control, psychology]"], ("Stress, Heat",)),
        ("Diet [economics];Female[checkword];Humans[checkword]", ("Diet", "Female", "Humans")),
        ("*Trees/ph [Physiology]; Parks -- Economics", ("Trees", "Parks")),
        (
            "Client/server; PET/CT; [18F]FDG; Wnt/beta-catenin",
            ("Client/server", "PET/CT", "[18F]FDG", "Wnt/beta-catenin"),
        ),
        ("screening/diagnosis; heat", ("screening/diagnosis", "heat")),
    ],
)
def test_only_qualifiers_are_cut_from_keywords(cell, expected):
    assert split_keywords([cell]) == [expected]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("See [the tree map](https://example.org/wiki/Oak_(tree)).", "See the tree map."),
        ("It is online (www.example.org/trees), and free.", "It is online, and free."),
        (f"Look at https://example.org/?q={'oak' * 100}&amp;b=2. It helps.", "Look at. It helps."),
        ("See https://example.org/a,which helps.", "See,which helps."),
        ("See https://example.org/@5,-1/a.html and www.example.org now.", "See and now."),
        ("Awww.That helps [1](a).", "Awww.That helps [1](a)."),
        ("[00:01:10] Ada: Trees cool (laughs).\n[00:01:15] Ben Example: They do [long pause].", "Trees cool. They do."),
        ("Ada Example 0:03\nTrees cool.\nBen 0:10\nYes.\n" * 3, " ".join(["Trees cool. Yes."] * 3)),
        ("I: Why?\nP1: Shade: it cools. #00:01:10-5#\n" * 3, " ".join(["Why? Shade: it cools."] * 3)),
        ("Interviewer: Why? Participant 2: Shade [inaudible 00:12].", "Why? Shade."),
        ("Pros: shade\nCons: leaves", "Pros: shade Cons: leaves"),
        ("Speaker: tinny. She [the nurse] ran it (2:03:59).", "Speaker: tinny. She [the nurse] ran it (2:03:59)."),
    ],
)
def test_links_and_transcripts_keep_only_their_words(written, expected):
    assert texts_of([written]) == [expected]


def test_interviews_hold_only_what_was_said():
    documents = awkward("interviews", window="paragraph").corpus.documents
    assert len(documents) == 40
    assert not re.search(r"Interviewer|Participant|laughs|inaudible|\d", " ".join(each.text for each in documents))


def test_names_are_speakers_on_the_lines_of_a_file_but_subjects_in_a_survey(tmp_path):
    lines = [f"{name}: {sentence}" for name, sentence in zip(["Park", "Hall"] * 3, SENTENCES, strict=False)]
    assert texts_of(saved(tmp_path, "\n".join(lines))) == SENTENCES[:6]
    assert texts_of(lines) == lines


@pytest.mark.parametrize(
    "frame",
    [
        "{}\n\nKind regards,\nAda Example\nHead of Parks, Acme Ltd\nTel: 0123 456",
        "{}\nAda Example\nCustomer Liaison Officer\nAcme Widgets Limited",
        "{} This email is confidential. If you are not the intended recipient, delete it. Acme accepts no liability.",
        "Dear team,\n{}\nSent from my phone",
        "{} Acme Widgets is a leading supplier of bespoke garden furniture.",
    ],
)
def test_what_is_attached_to_many_different_texts_goes(frame):
    found = snc_search.inspect([frame.format(text) for text in SENTENCES[:15]] + SENTENCES[15:])
    assert [each.text for each in found.corpus.documents] == SENTENCES
    assert found.summary["cleaned"] == {"signatures and boilerplate removed": 15}


@pytest.mark.parametrize(
    "texts",
    [
        ["We need more buses during the night.", "Thank you."] * 10 + SENTENCES,
        [f"{text} Nobody answers the telephone at weekends." for text in SENTENCES[:6]] + SENTENCES[6:],
        [f"{text} Nobody answers the telephone at weekends." for text in SENTENCES]
        + ["Nobody answers the telephone at weekends."],
        [f"{text} Urban trees cool the streets in summer." for text in TEXTS],
        [f"Report from our desk {number}. {TEXTS[0]}" for number in range(20)] + TEXTS[1:10],
    ],
    ids=["whole answers", "a sentence in some", "also an answer", "on the subject", "copies of a story"],
)
def test_real_content_that_repeats_stays(texts):
    assert texts_of(texts) == texts


@pytest.mark.parametrize("name", ["500n-kpcrowd", "inspec", "semeval2017"])
def test_a_benchmark_keeps_its_documents_and_its_text(data, name):
    rows = read_rows(path := data / "benchmarks" / f"{name}.jsonl")
    texts = texts_of(path)
    assert len(texts) == len(rows)
    assert len(" ".join(texts).split()) > 0.99 * sum(len(row["text"].split()) for row in rows)
