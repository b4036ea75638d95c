import random

import pytest
import spacy

import snc_search
from snc_search.corpus.languages import LANGUAGES
from snc_search.study.space import load_space
from snc_search.text.assembly import assemble
from snc_search.text.language import MULTILINGUAL, Language
from snc_search.text.parsing import parse

TOPICS = [["Bäume", "Baum", "Schatten", "Wurzeln", "Wasser"], ["Straßen", "Verkehr", "Busse", "Fahrräder", "Wasser"]]
DRAW = random.Random(0)
TEXTS = [
    "Wir haben {} und {} mit den {}, aber nicht nur hier.".format(*DRAW.sample(TOPICS[i % 2], 3)) for i in range(40)
]
OPTIONS = {"measures": "cosine", "detectors": "leiden", "vertices": 8, "edges": 12, "report": False, "jobs": 1}


@pytest.mark.parametrize("code", sorted(set(LANGUAGES) - {"en"}))
def test_each_language_has_tokens_stems_and_stop_words(code):
    language = Language(code)
    text = assemble(["Uno due! Tre"], parse(["Uno due! Tre"], language), language)
    assert (text.sentence.tolist(), text.tagged) == ([0, 0, 0, 1], False)
    assert len(text.stop_words) > 50


def test_without_a_trained_pipeline_the_output_says_what_was_left_out(store):
    result = snc_search.search(TEXTS, language="German", extractors="tfidf,singlerank", **OPTIONS)
    labels = {phrase for phrases in result.communities.values() for phrase in phrases}
    assert result.states == {"complete": 1, "skipped": 1}
    assert "--spacy-model de_core_news_sm" in result.setbacks[0]
    assert len(labels & {"Baum", "Bäume"}) == 1
    assert labels <= {word for topic in TOPICS for word in topic}


def test_a_pipeline_in_a_folder_brings_the_other_extractors(store, tmp_path):
    nlp = spacy.blank("de")
    nlp.add_pipe("attribute_ruler").add([[{"IS_TITLE": True, "IS_STOP": False}]], {"POS": "NOUN"})
    nlp.to_disk(tmp_path / "german")
    result = snc_search.search(
        TEXTS, language="de", spacy_model=tmp_path / "german", extractors="singlerank", **OPTIONS
    )
    assert result.states == {"complete": 1}
    with pytest.raises(snc_search.InputError, match="pipeline for 'de', but --language is 'en'"):
        snc_search.search(TEXTS, spacy_model=tmp_path / "german")


def test_other_languages_get_multilingual_models():
    options = load_space("paper").with_models(MULTILINGUAL).axes["extractor"]
    assert ["multilingual" in each.choices["model"][0] for each in options if "model" in each.choices] == [True] * 3
