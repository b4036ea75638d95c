import pytest

from snc_search.corpus.thesaurus import read_rules
from snc_search.errors import InputError
from snc_search.extraction.editing import edited, relabelled, resolve
from snc_search.extraction.selection import by_sum
from snc_search.extraction.top import by_top
from snc_search.text.language import ENGLISH
from tests.support import extract, text_of

TEXTS = [
    "The bikes and the land-use of the city.",
    "The bicycle and the land use of the town.",
    "The trams of the city.",
]


@pytest.mark.parametrize("selection", [by_sum, by_top])
def test_rules_merge_rename_and_drop_by_stem_for_phrases_and_gold(selection):
    text = text_of(*TEXTS)
    rules = ("Land Uses", ""), ("land", ""), ("use", ""), ("bike", "bicycles"), ("bicycle", "Active Travel")
    rules += ("town", "cities"), ("trams", ""), ("zeppelin", "")
    edits = resolve(rules, text, [["bike", "bicycl", "tram", "other"], [], []], ENGLISH)
    matrix = relabelled(edits, selection(edits.text, edited(edits, extract("tf", text)), 10))
    found = {label: sorted(matrix.rows[matrix.columns == column]) for column, label in enumerate(matrix.labels)}
    assert found == {"Active Travel": [0, 1], "cities": [0, 1, 2]}
    assert edits.gold == [["other", "activ travel"], [], []]
    assert edits.unmatched == ["zeppelin"]


def test_the_parts_of_a_dropped_phrase_do_not_take_its_place():
    text = text_of(*["The energy trading of the city and the town."] * 2)
    edits = resolve((("energy trading", ""),), text, [[], []], ENGLISH)
    assert sorted(by_top(edits.text, edited(edits, extract("tf", text)), 10).labels) == ["city", "town"]


def test_a_circle_of_rules_is_one_phrase():
    assert resolve((("city", "town"), ("town", "city")), text_of(*TEXTS), [[]] * 3, ENGLISH).names == ["city"]


def test_dropping_a_long_form_drops_its_acronym():
    text = text_of("A heat pump (HP) for the city.", "The HP for the city.")
    edits = resolve((("heat pumps", ""),), text, [[], []], ENGLISH)
    assert "HP" not in text.surfaces(edited(edits, extract("tf", text)))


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
    edits = resolve((rule,), text, [[]] * 6, ENGLISH)
    matrix = by_top(edits.text, edited(edits, extract("tf", text)), 10)
    documents = sorted(matrix.rows[matrix.columns == matrix.keys.index("energi")])
    assert documents == ([0, 1, 2] if "power" in rule else [0, 1])


def test_rules_may_be_a_dict_and_a_list():
    assert read_rules({"bike": "bicycle", "paper": None}, ["et al"]) == (
        ("et al", ""),
        ("bike", "bicycle"),
        ("paper", ""),
    )
