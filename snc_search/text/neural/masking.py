"""How much a document's embedding moves when a phrase is masked."""

import re

import numpy as np

from snc_search.errors import SncSearchError
from snc_search.text.neural.encoder import Encoder, ModelWork

Item = tuple[str, list[str]]


def masked_similarities(model: str, items: list[Item]) -> ModelWork:
    """For each document and its phrases: the cosine of the document with itself less each phrase."""
    return ModelWork(mask_each, model, items, [min(len(text), 3000) * (1 + len(phrases)) for text, phrases in items])


def mask_each(encoder: Encoder, items: list[Item]) -> list[np.ndarray]:
    if encoder.tokenizer.mask_token_id is None:
        raise SncSearchError(f"The model {encoder.name!r} has no mask token. Use one like BERT.")
    return [_similarities(encoder, text, phrases) for text, phrases in items]


def _similarities(encoder: Encoder, text: str, phrases: list[str]) -> np.ndarray:
    if not phrases:
        return np.zeros(0)
    tokenized = encoder.tokenize([text], offsets=True)
    pieces = np.array(tokenized["input_ids"][0], int)
    starts, ends = np.array(tokenized["offset_mapping"][0], int).reshape(-1, 2).T
    covered = [_covered(phrase, text, starts, ends) for phrase in phrases]

    whole = np.zeros(1)
    changes: dict[int, np.ndarray] = {}
    for chunk in encoder.chunks(len(pieces)):
        # Only the chunks that hold a phrase are read again, and their equal lengths need no padding.
        inside = [places[(places >= chunk.start) & (places < chunk.stop)] - chunk.start for places in covered]
        present = [number for number, places in enumerate(inside) if len(places)]
        copies = np.tile(pieces[chunk], (1 + len(present), 1))
        for row, number in enumerate(present, 1):
            copies[row, inside[number]] = encoder.tokenizer.mask_token_id
        original, *masked = _pooled(encoder, copies)
        whole = whole + original
        for number, vector in zip(present, masked, strict=True):
            changes[number] = changes.get(number, 0) + vector - original
    moved = np.array([whole + changes.get(number, 0) for number in range(len(phrases))])
    return moved @ whole / (np.linalg.norm(moved, axis=1) * np.linalg.norm(whole))


def _covered(phrase: str, text: str, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The word pieces of every occurrence of a phrase."""
    places: list[int] = []
    for match in re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.IGNORECASE):
        places += range(ends.searchsorted(match.start(), "right"), starts.searchsorted(match.end()))
    return np.array(places, int)


def _pooled(encoder: Encoder, rows: np.ndarray) -> np.ndarray:
    """The mean of the last layer over each row's pieces."""
    framed = np.array([encoder.framed(row) for row in rows.tolist()])
    size = max(1, 2 * encoder.batch_pieces // framed.shape[1])
    batches = [framed[first : first + size] for first in range(0, len(framed), size)]
    means = [encoder.forward(batch, np.ones_like(batch), "token_embeddings").mean(1).cpu() for batch in batches]
    return np.concatenate(means).astype(float)
