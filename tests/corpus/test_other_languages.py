import pytest

import snc_search
from snc_search.corpus.cleaning import other_languages
from snc_search.corpus.languages import LANGUAGES
from snc_search.corpus.loading import load
from tests.corpus.awkward_files import awkward
from tests.support import read_rows

ENGLISH = [row["text"] for row in read_rows()]
FRENCH = (
    "Les arbres des rues donnent de l'ombre pendant les journées les plus chaudes. Nous avons mesuré la température "
    "dans trente rues de la ville. Les rues plantées sont nettement plus fraîches que les autres, surtout le soir. "
    "Il faut donc planter davantage dans les quartiers qui manquent de verdure."
)


def test_texts_in_another_language_are_counted_and_left_out_with_advice():
    found = awkward("bilingual.csv")
    assert (found.summary["documents"], found.summary["dropped"]) == (30, {"another language: Spanish": 10})
    assert set(found.dropped.file) == {"bilingual.csv"}
    assert "--language" in found.lines()[-1]
    words = {word for each in found.corpus.documents for word in each.text.split()}
    assert not words & {"los", "para", "con", "que", "una"}


def test_short_answers_in_another_language_go_but_jargon_and_names_stay():
    foreign = [
        "Necesitamos más autobuses por la noche",
        "Wir brauchen nachts viel mehr Busse",
        "我们晚上需要更多的公共汽车",
    ]
    odd = ["OK", "Bus", "Qtly div 25 cts vs 25 cts prior", "quercus robur, fagus sylvatica, tilia cordata"]
    odd += ["María de la Cruz, José García Pérez", "de novo in vitro mRNA assay", "anti-PD-1 mAb 10 mg/kg i.v. q2w"]
    assert [each.text for each in load(ENGLISH[:9] + odd + foreign).documents] == ENGLISH[:9] + odd


def test_a_translation_after_an_abstract_goes_and_the_abstract_stays():
    found = snc_search.inspect([f"{ENGLISH[0]} {FRENCH}", *ENGLISH[1:5]])
    assert [each.text for each in found.corpus.documents] == ENGLISH[:5]
    assert found.summary["cleaned"] == {"passages in another language removed": 1}


def test_english_is_another_language_in_a_french_corpus():
    found = snc_search.inspect([FRENCH] * 9 + ENGLISH[:1], language="fr").summary
    assert found["dropped"] == {"another language: English": 1}
    assert other_languages.TELLTALE_WORDS.keys() == LANGUAGES.keys()


def test_one_stray_text_among_hundreds_is_noted_and_kept():
    found = snc_search.inspect([*ENGLISH, *ENGLISH, FRENCH]).summary
    assert (found["documents"], found["noted"]["stray texts in another language, kept"]) == (301, 1)


def test_plain_english_needs_no_model(monkeypatch):
    monkeypatch.setattr(other_languages, "_model", lambda: pytest.fail("the model was loaded"))
    assert len(load(["The trees cool the street, and they shade the roofs that face south."] * 20).documents) == 20


def test_no_language_means_the_default():
    assert load("example", language=None) == load("example")
    assert len(load("example").documents) == 150
