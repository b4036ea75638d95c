"""KeyBERT and MDERank the plain way, one document at a time, in float32."""

import re

import torch
from keybert import KeyBERT
from sentence_transformers import SentenceTransformer
from sklearn.feature_extraction.text import CountVectorizer


def plain_keybert(model: KeyBERT, document: str, candidates: list[str]) -> dict[str, float]:
    if not candidates:
        return {}
    # The option `candidates` would drop those that the package's own tokenizer splits differently.
    vectorizer = CountVectorizer(analyzer=lambda _: candidates)
    return dict(model.extract_keywords(document, vectorizer=vectorizer, top_n=len(candidates)))


def plain_mderank(model: SentenceTransformer, document: str, occurrences: list[str], width: int) -> dict[str, float]:
    """Two padded passes for each occurrence of a candidate: the document, and the document with it masked."""

    def pooled(text: str) -> torch.Tensor:
        features = model.tokenizer(text, padding="max_length", truncation=True, max_length=width, return_tensors="pt")
        with torch.inference_mode():
            return model(dict(features))["token_embeddings"][features["attention_mask"].bool()].mean(0)

    scores = {}
    for phrase in occurrences:
        masks = " ".join([model.tokenizer.mask_token] * len(model.tokenizer.tokenize(phrase)))
        masked = re.sub(rf"(?<!\w){re.escape(phrase)}(?!\w)", masks, document, flags=re.IGNORECASE)
        scores[phrase] = -torch.cosine_similarity(pooled(document), pooled(masked), dim=0).item()
    return scores
