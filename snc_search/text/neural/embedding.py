"""Unit vectors for phrases and documents."""

from collections import defaultdict

import numpy as np

from snc_search.text.neural.encoder import Encoder, ModelWork


def embeddings(model: str, texts: list[str]) -> ModelWork:
    return ModelWork(embed, model, texts, [len(text) + 10 for text in texts])


def embed(encoder: Encoder, texts: list[str]) -> list[np.ndarray]:
    """Embed each text, a long one as the mean of its chunks.

    In bfloat16 a vector depends on the shape of its batch. So a chunk's length alone sets that shape, and
    short batches are filled up: a text gets the same vector whatever comes with it.
    """
    by_width = defaultdict(list)
    for number, pieces in enumerate(encoder.tokenize(texts)["input_ids"]):
        for chunk in encoder.chunks(len(pieces)):
            framed = encoder.framed(pieces[chunk])
            by_width[_width(len(framed), encoder.model.max_seq_length)].append((number, framed))

    sums: list[np.ndarray] = [np.zeros(1, np.float32)] * len(texts)
    for (width, _), chunks in sorted(by_width.items()):
        rows = max(1, encoder.batch_pieces // width)
        for first in range(0, len(chunks), rows):
            batch = chunks[first : first + rows]
            pieces = np.full((rows, width), encoder.tokenizer.pad_token_id)
            mask = np.zeros((rows, width), int)
            for row in range(rows):
                framed = batch[row % len(batch)][1]
                pieces[row, : len(framed)] = framed
                mask[row, : len(framed)] = 1
            vectors = encoder.forward(pieces, mask, "sentence_embedding").cpu().numpy()
            for (number, _), vector in zip(batch, vectors, strict=False):
                sums[number] = sums[number] + vector
    return [vector / np.linalg.norm(vector) for vector in sums]


def _width(length: int, limit: int) -> tuple[int, bool]:
    """The padded width, and whether there is padding: attention takes another path without it."""
    width = length if length <= 16 else min(limit, -(-length // 16) * 16 + 1)
    return width, width > length
