import numpy as np
import spacy
from spacy.tokens import Doc

from snc_search.codec import encode
from snc_search.text import parsing
from snc_search.text.arrays import Spans
from snc_search.text.assembly import joined
from snc_search.text.english_model import english_model
from snc_search.text.language import ENGLISH
from snc_search.text.phrase_keys import hash_key
from snc_search.text.stemming import phrase_keys
from tests.support import read_rows, text_of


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


def test_the_parse_is_spacys_own_whatever_comes_with_a_text():
    texts = [row["text"] for row in read_rows()] + [
        "",
        "There is no doubt that we do, and it does n't.",
        "There",
        "are few.",
    ]
    unpatched = spacy.load(english_model(), exclude=["ner", "lemmatizer"])

    def words_and_spaces(text):
        tokens = parsing.pipeline(ENGLISH).tokenizer(text)
        return {"words": [each.text for each in tokens], "spaces": [bool(each.whitespace_) for each in tokens]}

    for text, found in zip(texts, parsing.parse(texts), strict=True):
        doc = unpatched(Doc(unpatched.vocab, **words_and_spaces(text)))
        assert found.pos.split() == [token.pos_ for token in doc]
        assert found.relations.split() == [token.dep_ for token in doc]
        assert found.chunks.tolist() == [[chunk.start, len(chunk)] for chunk in doc.noun_chunks]


def test_the_parsers_arithmetic_does_not_depend_on_its_batch():
    ops = parsing.pipeline(ENGLISH).get_pipe("parser").model.ops
    for inputs, outputs in [(96, 64), (64, 1024), (64, 106)]:
        rows, weights = (np.random.default_rng(0).random((size, inputs), np.float32) for size in (5000, outputs))
        whole = ops.gemm(rows, weights, trans2=True)
        for height in (1, 2, 7, 200):
            assert np.array_equal(ops.gemm(rows[3 : 3 + height], weights, trans2=True), whole[3 : 3 + height])


def test_joined_texts_are_the_text_of_all_their_documents():
    texts = [row["text"] for row in read_rows()[:6]]
    assert encode(joined([text_of(*texts[:2]), text_of(*texts[2:])])) == encode(text_of(*texts))


def test_a_subset_is_the_text_of_its_documents():
    texts, rows = [row["text"] for row in read_rows()[:6]], np.array([1, 2, 5])
    subset, alone = text_of(*texts).subset(rows), text_of(*(texts[row] for row in rows))
    assert subset.key_strings(subset.chunks) == alone.key_strings(alone.chunks)
    assert subset.surfaces(subset.chunks) == alone.surfaces(alone.chunks)
    assert np.array_equal(subset.keys(subset.chunks), alone.keys(alone.chunks))
    for name in "starts", "sentence", "offset", "is_stop", "to_head":
        assert np.array_equal(getattr(subset, name), getattr(alone, name))
