import random

import numpy as np
import pytest
import spacy

import snc_search
from snc_search.corpus.languages import LANGUAGES
from snc_search.study.definition.space import load_space
from snc_search.text.arrays import Spans
from snc_search.text.assembly import assemble
from snc_search.text.language import MULTILINGUAL, Language
from snc_search.text.parsing import parse, pipeline
from snc_search.text.phrase_keys import hash_key
from tests.support import AWKWARD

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
        TEXTS, language="de", spacy_model=tmp_path / "german", extractors="singlerank,shgrs", **OPTIONS
    )
    assert result.states == {"complete": 1, "skipped": 1}
    assert "shgrs needs a pipeline with a parser" in result.setbacks[0]
    with pytest.raises(snc_search.InputError, match="pipeline for 'de', but --language is 'en'"):
        snc_search.search(TEXTS, spacy_model=tmp_path / "german")


def test_other_languages_get_multilingual_models():
    options = load_space("paper").with_models(MULTILINGUAL).axes["extractor"]
    assert ["multilingual" in each.choices["model"][0] for each in options if "model" in each.choices] == [True] * 3


SENTENCES = {
    "ar": "تزرع المدينة الأشجار في الشوارع منذ 300 ق.م. والحدائق تبرد الهواء.",
    "da": "Byen planter træer, bl.a. egetræer, og parker køler luften.",
    "de": "Die Stadt pflanzt Bäume, z. B. Eichen, und Parks kühlen die Luft.",
    "en": "The city plants trees, e.g. oaks, and parks in the U.S. cool the air.",
    "es": "En EE. UU. la ciudad planta árboles, p. ej. robles, a las 12 p. m. y los parques enfrían el aire.",
    "fi": "Kaupunki istuttaa puita, esim. tammia, ja puistot viilentävät ilmaa.",
    "fr": "La ville plante des arbres, c.-à-d. des chênes, et les parcs rafraîchissent l'air.",
    "hu": "A város fákat ültet, pl. tölgyeket, és a parkok hűtik a levegőt.",
    "it": "La città pianta alberi, ad es. querce, e i parchi rinfrescano l'aria.",
    "nb": "Byen planter trær, f.eks. eik, og parker kjøler ned luften.",
    "nl": "De stad plant bomen, bijv. eiken, en parken koelen de lucht.",
    "pt": "A cidade planta árvores, p. ex. carvalhos, e os parques arrefecem o ar.",
    "ro": "Orașul plantează copaci, de ex. stejari, iar parcurile răcesc aerul.",
    "ru": "Город сажает деревья, в т. ч. дубы, и т. д., т. е. парки охлаждают воздух.",
    "sv": "Staden planterar träd, t.ex. ekar, och parker kyler luften.",
}


@pytest.mark.parametrize("code", sorted(LANGUAGES))
def test_real_sentences_and_the_tokenizers_exceptions_keep_their_tokens(code):
    language = Language(code)
    exceptions = [each for each in pipeline(language).tokenizer.rules if each == " ".join(each.split())]
    spaced_first = sorted(exceptions, key=lambda each: " " not in each)[:300]
    texts = [SENTENCES[code], " , ".join(spaced_first) or "."]
    text = assemble(texts, parse(texts, language), language)
    tokens = Spans(np.arange(len(text.sentence)), np.ones(len(text.sentence), int))
    assert text.surfaces(tokens) == [token.text for each in texts for token in pipeline(language).tokenizer(each)]
    assert text.keys(tokens).tolist() == list(map(hash_key, text.key_strings(tokens)))


def test_russian_abbreviations_with_spaces_give_a_map(store):
    result = snc_search.search(AWKWARD / "russian.txt", language="ru", **OPTIONS)
    assert len(result.network) == 8
