"""One concept, one key, under its usual name."""

import pytest

from snc_search.extraction.phrases.concepts import by_concept
from snc_search.extraction.phrases.generic_words import trimmed
from snc_search.extraction.phrases.labels import usual_names
from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.extraction.phrases.synonyms import likely_synonyms
from snc_search.text.arrays import Spans
from tests.support import text_of


def keys_of(*phrases, context=()):
    """Each phrase as a document of its own."""
    text = by_concept(text_of(*phrases, *context))
    return text.key_strings(
        Spans(text.starts[: len(phrases)], text.starts[1 : len(phrases) + 1] - text.starts[: len(phrases)])
    )


@pytest.mark.parametrize(
    "pair",
    [
        *("risk behaviour/risk behavior", "tumours/tumor", "urbanisation/urbanization", "modelling/modeling"),
        *("paediatric anaemia/pediatric anemia", "data centres/data center", "children/child", "fungi/fungus"),
        *("analyses/analysis", "policies/policy", "viruses/virus", "health care/healthcare", "no-till/no till"),
        *("co-operation/cooperation", "multi-criteria/multicriteria", "nano-structure/nanostructures"),
    ],
)
def test_what_is_surely_one_thing_has_one_key(pair):
    assert len(set(keys_of(*pair.split("/")))) == 1


@pytest.mark.parametrize(
    "pair",
    ["community/communication", "organ/organization", "nurse/nursing", "news/new", "AIDS/aid", "poet/pet", "tour/tor"],
)
def test_what_is_not_has_two(pair):
    assert len(set(keys_of(*pair.split("/")))) == 2


def test_an_acronym_written_as_a_name_joins_it_unless_it_is_a_word():
    context = ["We use light detection and ranging (LIDAR).", "A self monitoring and reporting tool (SMART) is smart."]
    lidar, name, smart, word = keys_of("LIDAR", "Lidar", "SMART", "Smart", context=context)
    assert lidar == name == "light detection and ranging"
    assert smart != word


def test_an_acronym_joins_its_long_forms_and_only_like_ones():
    definitions = [
        f"We use a {each} here."
        for each in ["convolutional neural network (CNN)"] * 2 + ["convolution neural network (CNN)"]
    ]
    assert (
        len(set(keys_of("CNNs", "convolutional neural network", "convolution neural network", context=definitions)))
        == 1
    )
    rivals = ["We use a deep belief network (DBN).", "We use a dynamic Bayesian network (DBN)."]
    assert len(set(keys_of("DBN", "deep belief network", "dynamic Bayesian network", context=rivals))) == 3


def test_a_symbol_is_its_element_except_in_a_formula():
    text = by_concept(text_of(*["We added phosphorus (P) to it."] * 3, "The P uptake rose.", "It rose (P < 0.05)."))
    assert set(text.document[occurrences(text, ["phosphorus"]).start]) == {0, 1, 2, 3}
    assert usual_names(text, ["phosphorus"]) == ["phosphorus"]


@pytest.mark.parametrize(
    ("texts", "key", "name"),
    [
        (["We use the Chat Transformer (CT)."] + ["We asked CT about it."] * 9, "chat transformer", "CT"),
        (["We use a heat pump (HP). The HP is good, and the HP is cheap."] * 3, "heat pump", "heat pump"),
        (
            ["WEED CONTROL IN WHEAT. We like a weed.", "Weed Control Matters Here. It is in control."],
            "weed control",
            "weed control",
        ),
        (["WE LOOKED AT THE WILD BEES IN THE ORCHARDS."], "wild bees", "wild bees"),
        (["We grow the crop in South Africa now."] * 2, "south africa", "South Africa"),
    ],
)
def test_a_name_is_what_people_write(texts, key, name):
    assert usual_names(by_concept(text_of(*texts)), [key]) == [name]


def test_two_phrases_never_share_a_name():
    uses = [f"We use {each} (ML) here." for each in ("machine learning", "maximum likelihood")]
    text = by_concept(text_of(*(f"{each} We like ML." for each in uses)))
    assert usual_names(text, ["machine learning", "maximum likelihood"]) == ["machine learning", "maximum likelihood"]


def test_titles_and_empty_words_are_trimmed():
    text = text_of("We met Mr Example about various trees, machine learning techniques and numerical methods.")
    chunks = text.chunks[text.chunks.length > 1]
    assert text.surfaces(trimmed(text, chunks)) == ["Example", "trees", "machine learning", "numerical methods"]


def test_a_latin_name_and_a_like_stem_are_only_suggested():
    text = by_concept(
        text_of(
            *["We grew maize (Zea mays) and corn (Zea mays) for production and productivity."] * 2,
            "AI is artificial intelligence.",
        )
    )
    keys = ["maize", "corn", "zea mays", "production", "productivity", "ai", "artificial intelligence"]
    assert set(likely_synonyms(text, keys, occurrences(text, keys))) == {(0, 1), (0, 2), (3, 4), (5, 6)}
