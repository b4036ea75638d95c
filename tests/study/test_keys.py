import pytest
import spacy

from snc_search.study.execution import keys
from snc_search.text.language import language_with, pipeline_state


@pytest.fixture
def fresh_key():
    def key(stage):
        keys._code_digest.cache_clear()
        return keys.key_of(stage, "input")

    yield key
    keys._code_digest.cache_clear()


def test_a_retrained_pipeline_gets_another_key(tmp_path):
    states = []
    for tag in "NOUN", "VERB":
        nlp = spacy.blank("de")
        nlp.add_pipe("attribute_ruler").add([[{"IS_TITLE": True}]], {"POS": tag})
        nlp.to_disk(tmp_path)
        states.append(pipeline_state(language_with("de", tmp_path)))
    assert states[0] != states[1]


@pytest.mark.parametrize("stage", ["matrix", "chance", "report"])
def test_keys_cover_data_files_libraries_and_the_stages_behind_them(stage, fresh_key, monkeypatch, tmp_path):
    found = [fresh_key(stage)]
    monkeypatch.setattr(keys, "PACKAGE", tmp_path)
    found.append(fresh_key(stage))
    monkeypatch.setattr(keys, "_version", lambda library: "newer")
    found.append(fresh_key(stage))
    monkeypatch.setitem(keys.STAGES, "matrix", keys.Code(0))
    assert len({*found, fresh_key(stage)}) == 4


def test_every_listed_data_file_exists():
    assert all(any(keys.PACKAGE.glob(pattern)) for code in keys.STAGES.values() for pattern in code.files)
