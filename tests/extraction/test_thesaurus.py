from dataclasses import replace

import pandas as pd
import pytest

import snc_search
from snc_search.corpus.thesaurus import read_rules
from snc_search.errors import InputError
from snc_search.extraction.phrases.phrase import phrases_of
from snc_search.extraction.phrases.thesaurus import relabelled, resolve, with_merges
from snc_search.extraction.selection.by_sum import by_sum
from snc_search.extraction.selection.top import by_top
from snc_search.text.language import ENGLISH
from tests.support import SMALL, extract, text_of

TEXTS = [
    "The bikes and the land-use of the city.",
    "The bicycle and the land use of the town.",
    "The trams of the city.",
]


def applied(rules, text, gold=None):
    thesaurus = resolve(rules, text, gold or [[]] * len(text.documents), ENGLISH)
    merged = replace(text, merges=thesaurus.merges)
    return thesaurus, merged, with_merges(merged, extract("tf", text))


@pytest.mark.parametrize("selection", [by_sum, by_top])
def test_rules_merge_rename_and_drop_by_stem_for_phrases_and_gold(selection):
    rules = ("Land Uses", ""), ("land", ""), ("use", ""), ("bike", "bicycles"), ("bicycle", "Active Travel")
    rules += ("town", "cities"), ("trams", ""), ("zeppelin", "")
    thesaurus, text, ranking = applied(rules, text_of(*TEXTS), [["bike", "bicycl", "tram", "other"], [], []])
    matrix = relabelled(selection(text, ranking, 10), thesaurus.labels)
    found = {label: sorted(matrix.rows[matrix.columns == column]) for column, label in enumerate(matrix.labels)}
    assert found == {"Active Travel": [0, 1], "cities": [0, 1, 2]}
    assert thesaurus.gold == [["other", "bicycl"], [], []]
    assert thesaurus.unmatched == ["zeppelin"]
    assert text.documents == TEXTS

    phrases = {each.label: (each.variants, each.documents.tolist()) for each in phrases_of(text, matrix)}
    assert phrases == {"Active Travel": (["bikes", "bicycle"], [0, 1]), "cities": (["city", "town"], [0, 1, 2])}


def test_the_parts_of_a_dropped_phrase_do_not_take_its_place():
    _, text, ranking = applied(
        (("energy trading", ""),), text_of(*["The energy trading of the city and the town."] * 2)
    )
    assert sorted(by_top(text, ranking, 10).labels) == ["city", "town"]


def test_a_circle_of_rules_is_one_phrase():
    thesaurus, *_ = applied((("city", "town"), ("town", "city")), text_of(*TEXTS))
    assert (thesaurus.merges.keys, set(thesaurus.labels.values())) == (["citi"], {"city"})


def test_dropping_a_long_form_drops_its_acronym():
    _, text, ranking = applied((("heat pumps", ""),), text_of("A heat pump (HP) for the city.", "The HP for the city."))
    assert "HP" not in text.surfaces(ranking)


def test_a_name_changes_no_score(store, finished, corpus_file):
    one, other = finished.communities[1][:2]
    options = SMALL | {"report": False, "progress": False}
    renamed = snc_search.search(corpus_file, **options, thesaurus={one: "My Own Words"})
    pd.testing.assert_frame_equal(renamed.trials, finished.trials)
    assert renamed.communities[1][:2] == ["My Own Words", other]
    merged = [snc_search.search(corpus_file, **options, thesaurus={one: name, other: name}) for name in (one, "Mine")]
    pd.testing.assert_frame_equal(merged[0].trials, merged[1].trials)


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_a_thesaurus_is_read_as_vosviewer_writes_it(separator, tmp_path):
    lines = ["Label|Replace By", "bike|bicycle", "", "paper|", "study"]
    (tmp_path / "terms.txt").write_text("\r\n".join(lines).replace("|", separator), encoding="utf-8-sig")
    (tmp_path / "stop.txt").write_text("et al\n\n case  study \n")
    expected = ("et al", ""), ("case study", ""), ("bike", "bicycle"), ("paper", ""), ("study", "")
    assert read_rules(tmp_path / "terms.txt", tmp_path / "stop.txt") == expected
    with pytest.raises(InputError, match="needs a header"):
        read_rules(tmp_path / "stop.txt", None)


@pytest.mark.parametrize("rule", [("zeppelin", "energy"), ("power", "energy")])
def test_a_replacement_is_discounted_where_it_is_only_nested(rule):
    nested = "The energy market of the city."
    text = text_of(*["The energy of the city."] * 2, f"{nested} The power of the town.", *[nested] * 3)
    matrix = by_top(*applied((rule,), text)[1:], 10)
    documents = sorted(matrix.rows[matrix.columns == matrix.keys.index("energi")])
    assert documents == ([0, 1, 2] if "power" in rule else [0, 1])


def test_rules_may_be_a_dict_and_a_list():
    assert read_rules({"bike": "bicycle", "paper": None}, ["et al"]) == (
        ("et al", ""),
        ("bike", "bicycle"),
        ("paper", ""),
    )
