import numpy as np

from snc_search.text import parsing
from snc_search.text.stemming import phrase_keys
from snc_search.text.text import Spans, hash_key
from tests.support import text_of


def test_hyphenated_words_are_one_token_and_keys_are_stems():
    assert phrase_keys(["Real-time  Systems", "studies"]) == ["real-tim system", "studi"]


def test_spans_know_their_words_and_keys_across_documents():
    text = text_of("Heat pumps work.", "", "We like a heat pump.")
    spans = Spans(np.array([0, 7]), np.array([2, 2]))
    assert text.surfaces(spans) == ["Heat pumps", "heat pump"]
    assert text.key_strings(spans) == ["heat pump"] * 2
    assert text.keys(spans).tolist() == [hash_key("heat pump")] * 2
    assert hash_key("pump heat") != hash_key("heat pump")
    assert text.offset[spans.start].tolist() == [0, 3]
    assert text.document[spans.start].tolist() == [0, 2]


def test_a_long_document_is_parsed_in_pieces_and_loses_nothing(monkeypatch):
    document = " ".join(f"Sensor {number} measures air quality." for number in range(40))
    whole = text_of(document)
    monkeypatch.setattr(parsing, "PIECE_CHARACTERS", 200)
    pieces = text_of(document)
    assert pieces.characters.tolist() == whole.characters.tolist()
    assert pieces.sentence[-1] == 39
