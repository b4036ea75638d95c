"""Extraction the plain way, with pke: the baseline for speed."""

import logging
import math
from collections import Counter

import pke
from pke.unsupervised import YAKE, KPMiner, PositionRank, SingleRank, TextRank, TfIdf

logging.disable(logging.WARNING)  # pke logs a line for every document

CLASSIC = ["tf", "tfidf", "kpminer", "yake", "textrank", "singlerank", "positionrank"]
MODELS = dict(zip(CLASSIC, [TfIdf, TfIdf, KPMiner, YAKE, TextRank, SingleRank, PositionRank], strict=True))


def document_frequencies(docs) -> dict[str, int]:
    counts = Counter({"--NB_DOC--": len(docs)})
    for doc in docs:
        reader = pke.LoadFile()
        reader.load_document(doc, language="en", stoplist=[])
        reader.ngram_selection(n=3)
        reader.candidate_filtering()
        counts.update(list(reader.candidates))
    return dict(counts)


def plain_scores(name: str, doc, frequencies: dict[str, int]) -> dict[str, float]:
    """One document's candidates and scores, higher being better."""
    extractor = MODELS[name]()
    extractor.load_document(doc, language="en")
    if name != "textrank":
        extractor.candidate_selection()
    if name == "tf":
        return {key: len(each.offsets) + 1e-8 * each.offsets[0] for key, each in extractor.candidates.items()}
    if name != "textrank" and not extractor.candidates:
        return {}
    settings = {
        "tfidf": {"df": frequencies},
        "kpminer": {"df": frequencies},
        "yake": {"use_stems": True},
        "textrank": {"top_percent": 0.33},
    }
    extractor.candidate_weighting(**settings.get(name, {}))
    sign = -1 if name == "yake" else 1
    return {key: sign * score for key, score in extractor.weights.items() if math.isfinite(score)}
