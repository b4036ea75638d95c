"""The cosine of each phrase with its document."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from snc_search.text.arrays import Column, Spans
from snc_search.text.neural.embedding import embeddings
from snc_search.text.neural.encoder import ModelWork
from snc_search.text.text import Text

Model = Annotated[str, Meta(min_length=1, description="a Hugging Face model's name, or a folder")]


def documents_and_phrases(text: Text, spans: Spans, model: str) -> ModelWork:
    """Ask for the vectors of the documents, then of the distinct phrases."""
    return embeddings(model, text.documents + Column.of(text.surfaces(spans)).values)


def vector_rows(text: Text, spans: Spans) -> np.ndarray:
    """Where each span's vector is among the answers to `documents_and_phrases`."""
    return len(text.documents) + Column.of(text.surfaces(spans)).codes


def document_cosines(text: Text, spans: Spans, vectors: list[np.ndarray]) -> np.ndarray:
    pairs = zip(vector_rows(text, spans).tolist(), text.document[spans.start].tolist(), strict=True)
    return np.array([vectors[phrase] @ vectors[document] for phrase, document in pairs], float)
