"""MiniLM on ONNX Runtime. It gives torch's float32 vectors, and loads in a twentieth of the time."""

import re
from collections import defaultdict
from functools import cache
from itertools import batched
from pathlib import Path
from typing import Any

import numpy as np

from snc_search.optional_imports import import_alone
from snc_search.text.language import ONNX_MINILM
from snc_search.text.neural.model_files import ONNX_FILES, snapshot

LONGEST = 256  # word pieces, as the model was trained
BATCH_PIECES = 384
PASSAGE_WORDS, WORDS_PER_PASSAGE, MOST_PASSAGES = 45, 70, 8
WORD = re.compile(r"\w+(?:-\w+)*")


def embed_texts(texts: list[str]) -> list[np.ndarray]:
    """Unit vectors. A long text's is the mean of its chunks'."""
    return _mean_vectors([[text] for text in texts])


def embed_documents(documents: list[str]) -> list[np.ndarray]:
    return _mean_vectors(list(map(passages, documents)))


def passages(document: str) -> list[str]:
    """The first content words, and in a long document more from evenly spaced places.

    With the word vectors beside them, they give themes as true as the whole text does, for a third of the work.
    """
    stop_words = _stop_words()
    words = [
        each for each in WORD.findall(document) if each.lower() not in stop_words and sum(map(str.isalpha, each)) > 1
    ]
    count = min(MOST_PASSAGES, max(1, len(words) // WORDS_PER_PASSAGE))
    starts = (number * len(words) // count for number in range(count))
    return [" ".join(words[start : start + PASSAGE_WORDS]) or document[:LONGEST] for start in starts]


def _mean_vectors(groups: list[list[str]]) -> list[np.ndarray]:
    """Only chunks of one length share a batch, so that nothing is padded and no vector depends on another text."""
    tokenizer, session = _model()
    by_length = defaultdict(list)
    for number, texts in enumerate(groups):
        for encoding in map(tokenizer.encode, texts):
            for chunk in encoding, *encoding.overflowing:
                by_length[len(chunk)].append((number, chunk.ids))

    sums = [np.zeros(1, np.float32)] * len(groups)
    for length, chunks in sorted(by_length.items()):
        for batch in batched(chunks, BATCH_PIECES // length, strict=False):
            pieces = np.array([ids for _, ids in batch], np.int64)
            inputs = {"input_ids": pieces, "attention_mask": np.ones_like(pieces), "token_type_ids": 0 * pieces}
            for (number, _), vectors in zip(batch, session.run(None, inputs)[0], strict=True):
                sums[number] = sums[number] + vectors.sum(0)
    return [each / np.linalg.norm(each) for each in sums]


@cache
def _model() -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    weights, vocabulary = (str(Path(snapshot(ONNX_MINILM).folder, each)) for each in ONNX_FILES)
    tokenizer = Tokenizer.from_file(vocabulary)
    tokenizer.no_padding()
    tokenizer.enable_truncation(LONGEST)
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the workers fill the cores
    return tokenizer, onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


@cache
def _stop_words() -> set[str]:
    import_alone("spacy")
    from spacy.lang.en.stop_words import STOP_WORDS

    return STOP_WORDS
