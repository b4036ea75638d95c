"""Relatedness of pairs of words, phrases or sentences."""

from dataclasses import replace

import numpy as np

from snc_search.shgrs.relatedness import Mfssr
from snc_search.text.assembly import text_of
from snc_search.text.language import MINILM, ONNX_MINILM
from snc_search.text.neural.embedding import embed
from snc_search.text.neural.encoder import best_backend, load
from snc_search.text.neural.model_files import local_snapshot
from snc_search.text.neural.onnx_minilm import embed_texts

METHODS = ("blend", "mfssr", "embedding")
WORDNET_SHARE = 0.4
PHRASE_WORDS = 4
FEW_TEXTS = 1_000  # with more, torch's threads and batches repay its loading
Pairs = list[tuple[str, str]]


def by_wordnet(pairs: Pairs, measure: Mfssr) -> tuple[np.ndarray, np.ndarray]:
    """MFsSR, and whether WordNet knew enough of each pair to judge it."""
    sentences = sorted({text for pair in pairs if any(map(_is_sentence, pair)) for text in pair})
    words = dict(zip(sentences, measure.content_words(text_of(sentences)), strict=True)) if sentences else {}
    found = []
    for one, other in pairs:
        if _is_sentence(one) or _is_sentence(other):
            found.append(
                (one == other or measure.sentences(words[one], words[other]), bool(words[one] and words[other]))
            )
        else:
            found.append((measure.phrases(one, other), all(measure.phrase(each).head[1] for each in (one, other))))
    values, known = np.array(found, float).T
    return values, known > 0


def by_embedding(pairs: Pairs, model: str) -> np.ndarray:
    texts = sorted({text for pair in pairs for text in pair})
    vectors = dict(zip(texts, _embedded(texts, model), strict=True))
    return np.clip([float(vectors[one] @ vectors[other]) for one, other in pairs], 0, 1)


def _embedded(texts: list[str], model: str) -> list[np.ndarray]:
    # Whoever has only the model that they named may be offline.
    if model == MINILM and len(texts) <= FEW_TEXTS and (local_snapshot(ONNX_MINILM) or not local_snapshot(MINILM)):
        return embed_texts(texts)
    backend = best_backend()
    # The cosine itself is the answer here, and int8 would blur its second digit.
    return embed(load(model, replace(backend, precision=backend.precision.replace("int8", "bfloat16"))), texts)


def blended(pairs: Pairs, measure: Mfssr, model: str) -> np.ndarray:
    """WordNet knows what is alike, and embeddings what goes together. Where WordNet is silent, they decide."""
    values, known = by_wordnet(pairs, measure)
    share = WORDNET_SHARE * known
    return share * values + (1 - share) * by_embedding(pairs, model)


def _is_sentence(text: str) -> bool:
    words = len(text.split())
    return words > PHRASE_WORDS or (words > 1 and text.endswith((".", "!", "?")))
