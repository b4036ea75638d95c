import numpy as np
import pytest
import torch
from sentence_transformers import SentenceTransformer

from snc_search.errors import SncSearchError
from snc_search.text.neural.embedding import embed
from snc_search.text.neural.encoder import Backend, best_backend, load
from snc_search.text.neural.int8 import Int8Linear
from snc_search.text.neural.masking import mask_each
from snc_search.text.neural.onnx_minilm import embed_texts
from tests.support import FLOAT32, MINILM, read_rows


@pytest.fixture(scope="module")
def plain():
    return SentenceTransformer(MINILM, device="cpu")


@pytest.fixture(scope="module")
def texts():
    rows = read_rows()[:12]
    return [text for row in rows for text in (row["text"], row["title"], *row["keyphrases"])]


def test_vectors_are_the_models_own(plain, texts):
    assert np.array(embed(load(MINILM, FLOAT32), texts)) == pytest.approx(plain.encode(texts), abs=1e-5)


def test_onnx_runtime_gives_the_same_vectors_and_reads_a_long_text_to_its_end(plain, texts):
    assert np.array(embed_texts(texts)) == pytest.approx(plain.encode(texts), abs=1e-5)
    opening, ending = "heat wave " * 130, "bus lane " * 130
    both, heat, bus = embed_texts([opening + ending, opening, ending])
    assert both @ bus > heat @ bus + 0.2


def test_on_onnx_runtime_a_vector_does_not_depend_on_its_batch(texts):
    assert np.array_equal(embed_texts(texts), [embed_texts([each])[0] for each in texts])


@pytest.mark.parametrize("precision", sorted({"float32", best_backend().precision}))
def test_a_vector_does_not_depend_on_its_batch(texts, precision):
    encoder = load(MINILM, Backend("cpu", precision))
    together = embed(encoder, texts)
    assert np.array_equal(together[::-3], embed(encoder, texts[::-3]))
    assert np.array_equal(together[5], embed(encoder, [texts[5]])[0])


def test_the_end_of_a_long_document_counts():
    opening = "Trees shade the street. " * 100
    vectors = embed(load(MINILM, FLOAT32), [opening, opening + "Floods close the railway. " * 100, "floods"])
    assert vectors[1] @ vectors[2] > vectors[0] @ vectors[2] + 0.1


def test_masking_covers_every_piece_of_every_occurrence(plain):
    text = "Bioswales slow runoff. Runoff harms rivers, and bioswales help."
    pieces = len(plain.tokenizer.tokenize("bioswales"))
    masked = [f"{'[MASK]' * pieces} slow runoff. Runoff harms rivers, and {'[MASK]' * pieces} help."]
    masked += ["Bioswales slow [MASK]. [MASK] harms rivers, and bioswales help."]
    original, *others = plain.encode([text, *masked])
    found = mask_each(load(MINILM, FLOAT32), [(text, ["Bioswales", "runoff"])])[0]
    assert pieces > 1
    assert found == pytest.approx(others @ original, abs=1e-5)


def test_masking_reaches_a_phrase_in_the_last_chunk():
    text = "Trees shade the street. " * 100 + "Floods close the railway."
    late, absent = mask_each(load(MINILM, FLOAT32), [(text, ["railway", "volcano"])])[0]
    assert late < absent - 1e-4
    assert absent == pytest.approx(1)


def test_a_model_that_cannot_be_loaded_is_named(tmp_path):
    with pytest.raises(SncSearchError, match=f"Could not load the model .*{tmp_path.name}"):
        load(str(tmp_path), FLOAT32)


@pytest.mark.parametrize("bias", [True, False])
def test_an_int8_layer_is_near_its_original_in_rows_of_any_size(bias):
    torch.manual_seed(0)
    layer = torch.nn.Linear(64, 40, bias).bfloat16()
    rows = (torch.randn(2, 4, 64) * torch.tensor([0, 1, 30, 1000])[:, None]).bfloat16()
    found, expected = Int8Linear(layer)(rows).float(), layer(rows).detach().float()
    assert ((found - expected).norm(dim=-1) <= 0.02 * expected.norm(dim=-1)).all()
    assert torch.equal(Int8Linear(layer)(rows[1, 2:3]).float(), found[1, 2:3])


@pytest.mark.slow
def test_int8_keeps_the_vectors_directions(plain, texts):
    vectors = np.array(embed(load(MINILM, Backend("cpu", "int8")), texts[:8]))
    assert (vectors * plain.encode(texts[:8])).sum(1).min() > 0.98


def test_an_unknown_precision_is_named(monkeypatch):
    monkeypatch.setenv("SNC_SEARCH_PRECISION", "half")
    with pytest.raises(SncSearchError, match="Choose from: float32"):
        best_backend()
