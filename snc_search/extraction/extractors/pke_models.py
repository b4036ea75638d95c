"""pke's unsupervised models as extractors, on our parse. pke is optional, and none of it is copied."""

import logging
from functools import partial
from importlib.util import find_spec
from itertools import pairwise
from typing import Any

import numpy as np

from snc_search.errors import InputError
from snc_search.extraction.candidates import ngrams
from snc_search.extraction.ranking import Ranking, ranked
from snc_search.methods import Method
from snc_search.text.arrays import Spans
from snc_search.text.text import Text

TOPICS = 20


def adapted(model: str) -> Method:
    if not find_spec("pke"):
        raise InputError(
            f"pke:{model} needs pke, which is GPL and not installed. "
            "Get it with: pip install git+https://github.com/boudinfl/pke.git"
        )
    return Method(partial(_extract, model), cost=2)


def _extract(model: str, text: Text) -> Ranking:
    import pke.unsupervised

    settings = _corpus_statistics(model, text)
    tagged = [
        (text.words.values[word], text.pos.values[pos])
        for word, pos in zip(text.words.codes, text.pos.codes, strict=True)
    ]
    found = []
    logging.disable(logging.WARNING)  # pke logs a line for every document
    try:
        for first, end in pairwise(text.starts.tolist()):
            bounds = [*(first + np.flatnonzero(text.opens_sentence[first:end])), end]
            extractor = getattr(pke.unsupervised, model)()
            extractor.load_document(
                [tagged[a:b] for a, b in pairwise(bounds)], language=text.language, stoplist=text.stop_words
            )
            extractor.candidate_selection()
            if extractor.candidates:
                extractor.candidate_weighting(**settings)
            for key, weight in extractor.weights.items():
                candidate = extractor.candidates[key]
                found.append((first + candidate.offsets[0], len(candidate.lexical_form), weight))
    finally:
        logging.disable(logging.NOTSET)
    start, length, weights = np.array(found, float).reshape(-1, 3).T
    spans, sound = Spans(start.astype(int), length.astype(int)), np.isfinite(weights)
    return ranked(text, spans[sound], (-weights if model == "YAKE" else weights)[sound])


def _corpus_statistics(model: str, text: Text) -> dict[str, Any]:
    """What a model needs to know of this corpus. Left alone, pke would use SemEval-2010's."""
    if model == "YAKE":
        return {"use_stems": True}
    if model in ("TfIdf", "KPMiner"):
        candidates, idf = ngrams(text, 3)
        frequencies = ((len(text.documents) + 1) / 2**idf - 1).round().tolist()
        return {
            "df": dict(zip(text.key_strings(candidates), frequencies, strict=True))
            | {"--NB_DOC--": len(text.documents)}
        }
    if model == "TopicalPageRank":
        from sklearn.decomposition import LatentDirichletAllocation
        from sklearn.feature_extraction.text import CountVectorizer

        vectorizer = CountVectorizer(stop_words=text.stop_words, token_pattern=r"\S+")
        counts = vectorizer.fit_transform(text.key_strings(Spans(text.starts[:-1], np.diff(text.starts))))
        topics = LatentDirichletAllocation(TOPICS, random_state=0).fit(counts)
        return {"lda_model": (vectorizer.get_feature_names_out().tolist(), topics)}
    return {}
