import csv

import pytest

import snc_search
from snc_search.corpus.cleaning.keywords import split_keywords
from snc_search.corpus.loading import load
from tests.corpus.awkward_files import AWKWARD, awkward

BODY = "Trees cool the street."


def cleaned(abstract):
    return (
        load([{"title": "Shade", "abstract": abstract}])
        .documents[0]
        .text.removeprefix("Shade")
        .removeprefix(".")
        .strip()
    )


@pytest.mark.parametrize(
    "tail",
    [
        "© 2020 Acme B.V.",
        "©2019 the Author(s).",
        "© Acme Nature Switzerland AG 2024.",
        "(C) 2009 Acme. Published by Acme Ltd. All rights reserved.",
        "(c) 2006 Acme B.V, All rights reserved.",
        "Copyright © 2015 Acme Enterprises Ltd.",
        "copyright © 2009 acme enterprises ltd.",
        "Copyright 2011 Acme Publishing.",
        "Copyright (C) 2004 Acme & Sons, Ltd.",
        "Crown Copyright © 2013 Published by Acme Ltd.",
        "2018 Acme Ltd. All rights reserved.",
        "2021 IEEE.",
        "© 2022 Urban shade planning systems foundation. All rights reserved.",
        "Published by Acme B.V.",
        "This article is protected by copyright. All rights reserved.",
        "[ABSTRACT FROM AUTHOR]",
        "(PsycInfo Database Record (c) 2021 APA, all rights reserved)",
        "(ABSTRACT TRUNCATED AT 250 WORDS)",
        "(C) 2004 Academie des arbres. Published by Acme SAS. Tous droits réservés.",
        "Published 2019. This article is a U.S. Government work and is in the public domain in the USA.",
        "© 2021 by the authors. Licensee Acme, Basel. This is an open access article under the CC BY license.",
    ],
)
def test_a_notice_is_removed_also_in_capitals(tail):
    assert cleaned(f"{BODY} {tail}") == BODY
    assert cleaned(f"{BODY} {tail}".upper()) == BODY.upper()


@pytest.mark.parametrize(
    "text",
    [
        "We study law. Copyright law protects authors, and the © symbol is optional.",
        "We study law. Copyright 2019 reforms changed the market.",
        "Licences say all rights reserved, and readers ignore it.",
        "We count papers. Published by Springer and others, they grew fast.",
        "We used Matlab© and (a) roofs, (b) walls, (c) 2000 trees.",
        "We found p < 0.05 and n > 30, and a<b but c>d, for <Acme Ltd>.",
        r"It costs $5 to $10, in R&D; see C:\Users and 5% of a_b.",
        "Background Noise is measured. Results show that methods matter.",
        "Abstract State Machines are useful.",
        "We used Excel© 2016 for analysis. Three themes emerged.",
        "We used NVivo © Version 12 to code the answers.",
        "We test (b) speed and (c) 2019 Census coverage. Both improved.",
        "We review (b) 2017 Brazil and (c) 2019 Peru. Published estimates are biased.",
        "Trees cool. © 2020 Acme Shade is good.",
        "ContextNet is a new model.",
        "São Paulo’s café serves “pão” at 25 °C, naïvely.",
        "Rates rose. 2020 American Cancer Society Guidelines were applied. Survival improved.",
        "Maps came from Acme Earth © 2019 Acme. Trees were counted by hand.",
        'The "Sizer" © Nano was used, and copies were licensed.',
        "We count. Published by Acme Press in 2019, the guide is widely used.",
        "We study law. Copyright of the music is the property of the label, the court found.",
        "WE COUNT PAPERS. PUBLISHED BY SPRINGER AND OTHERS, THEY GREW FAST. WE USE THREE METHODS: A, B AND C.",
        "Summary Statistics are reported. Discussion Forums were analysed.",
        "Objective Structured Exams are common. Results Based Financing is too.",
        "AbstractFactory is a pattern, and AbstractFactory is slow.",
        "Methods - old and new - are compared.",
        "We compare law&regulation; both matter.",
    ],
)
def test_real_text_stays(text):
    assert cleaned(text) == text


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("[No abstract available]", ""),
        ("BACKGROUND: Trees cool. MATERIALS AND METHODS: We measure.", "Trees cool. We measure."),
        ("PurposeTrees cool.Design/methodology/approachWe measure.", "Trees cool. We measure."),
        ("Background Trees cool. Results We measure.", "Trees cool. We measure."),
        ("The cafÃ©â€™s roof.", "The café’s roof."),
        ("Purpose – Trees cool. Findings – they do.", "Trees cool. they do."),
        ("BACKGROUND AND PURPOSE Trees cool. RESULTS Oaks do.", "Trees cool. Oaks do."),
        ("Background Trees cool. Conclusions Oaks do.", "Trees cool. Oaks do."),
        ("Trees cool. © 2020 Acme Ltd. Roofs cool the house.", "Trees cool. Roofs cool the house."),
        ("Trees cool. © 2020 Acme Ltd Shade matters most.", "Trees cool. Shade matters most."),
        ("© 2020 ACME LTD TREES COOL STREETS.", "TREES COOL STREETS."),
        ("BackgroundTrees cool.", "Trees cool."),
        ("Abstract The trees cool.", "The trees cool."),
        ("<jats:title>Aim</jats:title><jats:p>CO<sub>2</sub> &amp;amp; <i>heat</i>.</jats:p>", "CO2 & heat."),
        ("&lt;p&gt;Trees cool.&lt;/p&gt;", "Trees cool."),
        (r"Caf\'e trees cut $\beta$ by 5\% \& \emph{more}.", "Café trees cut β by 5% & more."),
        ("Tr\u00adees\u00a0cool cafe\u0301s.\x07\x1b[0m", "Trees cool cafés."),
        (f"© 2019 Acme Ltd. {' '.join([BODY] * 10)}", " ".join([BODY] * 10)),
    ],
)
def test_labels_and_markup_go(written, expected):
    assert cleaned(written) == expected


def test_changes_are_counted_and_a_placeholder_is_no_abstract():
    rows = [{"title": "Shade", "abstract": text} for text in ("[No abstract available]", f"AIM: {BODY} © 2020 Acme")]
    found = snc_search.inspect(rows).summary
    assert (found["records"], found["with_abstract"], found["documents"]) == (2, 1, 2)
    assert list(found["cleaned"].values()) == [1, 1, 1]


def test_commas_split_keywords_only_where_nothing_stronger_is_used():
    assert split_keywords(["Leukemia, Myeloid", "*a; b, c"]) == [("Leukemia, Myeloid",), ("a", "b, c")]
    assert split_keywords(["a, b", "c", ["d, e"], "R&amp;D"]) == [("a", "b"), ("c",), ("d, e",), ("R&D",)]


@pytest.mark.parametrize(("window", "expected"), [("paragraph", 2), ("sentence", 3), ("line", 3), ("document", 1)])
def test_a_windows_units_are_the_documents(window, expected, tmp_path):
    (tmp_path / "book.txt").write_text("The river rose. The town\nwas flooded.\n\nThe people left.")
    documents = load(tmp_path / "book.txt", window=window).documents
    assert len(documents) == expected
    assert " ".join(each.text for each in documents) == "The river rose. The town was flooded. The people left."


def test_a_few_long_texts_are_read_by_paragraph_unasked():
    found = snc_search.inspect(["\n\n".join([BODY * 10] * 30)] * 2).summary
    assert (found["window"], found["documents"]) == ("paragraph", 60)


@pytest.mark.parametrize(("tag", "window"), [("Abstract", "document"), ("Full text", "sentence")])
def test_a_publications_abstract_is_never_split_unasked(tag, window):
    record = {"Title": "Shade", "Source title": "Cities", tag: f"{BODY} " * 300, "Keywords": "trees"}
    found = snc_search.inspect([record]).summary
    assert (found["window"], found["labelled"]) == (window, window == "document")


@pytest.mark.parametrize(
    "notice",
    [
        "© 2020",
        "© 2020 Acme Ltd",
        "© 2020 The Authors",
        "© 2020 IEEE.",
        "© 2019, Acme Nature Switzerland AG.",
        "© 2019 Acme B.V.",
        "© 2021 The Authors. Published by Acme Inc.",
    ],
)
def test_a_notice_in_front_takes_no_text_with_it(notice):
    assert cleaned(f"{notice} {BODY} Roofs help.") == f"{BODY} Roofs help."


def test_a_lone_label_in_an_answer_is_its_subject():
    answers = ["Funding: we never have enough.", "Patients - not doctors - decide."]
    assert [each.text for each in load(answers).documents] == answers


def test_slashes_split_where_they_are_usual_and_a_placeholder_is_no_keyword():
    cells = ["heat / cool roofs", "trees / I/O", "N/A", "-", "No keywords available"]
    assert split_keywords(cells) == [("heat", "cool roofs"), ("trees", "I/O"), (), (), ()]
    assert split_keywords(["input / output", "a; b", "c; d"])[0] == ("input / output",)


def test_prose_that_looks_like_a_notice_or_a_label_stays_whole():
    rows = csv.DictReader((AWKWARD / "cleaning.csv").read_text(encoding="utf-8").splitlines())
    expected = [f"{row['title']}. {row['abstract']}".strip() for row in rows]
    assert [each.text for each in awkward("cleaning.csv").corpus.documents] == expected


def test_the_word_abstract_goes_where_the_source_is_seen_to_add_it():
    texts = ["Abstract The oaks cool.", "Abstract We count.", "Abstract Oaks cool.", "Abstract Syntax trees grow."]
    assert [each.text for each in load(texts).documents] == ["The oaks cool.", "We count.", "Oaks cool.", texts[3]]


@pytest.mark.parametrize(
    ("file", "gone"),
    [
        ("cochrane.csv", ["Abstract", "Search methods", "Selection criteria", "Data collection", "conclusions"]),
        ("biblioshiny_upper.csv", ["ELSEVIER", "PUBLISHED", "RESERVED"]),
    ],
)
def test_an_exports_labels_and_notices_are_in_no_text(file, gone):
    texts = [each.text for each in awkward(file).corpus.documents]
    assert [word for word in gone if word in " ".join(texts)] == []
    assert [len(text.split(". ")) >= 4 for text in texts] == [True] * 3


def test_thousands_of_notices_in_one_text_are_read():
    assert awkward("recursion.csv").corpus.documents[0].text == "The start."
