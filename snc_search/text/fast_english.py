"""spaCy's English pipeline, driven so that it gives the same tags in half the time."""

from functools import reduce
from typing import TYPE_CHECKING, Any

import numpy as np
from thinc.api import NumpyOps

if TYPE_CHECKING:
    from spacy import Language
    from spacy.tokens import Doc

ATTRIBUTES = ["TAG", "LOWER", "DEP", "IS_SPACE"]


class _InferenceOps(NumpyOps):
    def maxout(self, pieces: np.ndarray) -> tuple[np.ndarray, None]:  # type: ignore[override]
        """Only training needs to know which piece was the largest."""
        return reduce(np.maximum, np.moveaxis(pieces, -1, 0)), None


def speed_up(nlp: Language) -> None:
    # NumPy multiplies faster than BLIS, but its rounding depends on a matrix's height. So it gets one text at a time.
    for layer in nlp.get_pipe("tok2vec").model.walk():
        layer.ops = _InferenceOps(use_blis=False)


def parse_together(nlp: Language, texts: list[str]) -> list[Doc]:
    docs = [nlp(text, disable=["parser", "attribute_ruler", "ner"]) for text in texts]
    docs = list(nlp.get_pipe("parser").pipe(docs)) if nlp.has_pipe("parser") else docs
    _assign_parts_of_speech(docs, nlp.get_pipe("attribute_ruler").patterns)
    return list(nlp.get_pipe("ner").pipe(docs)) if nlp.has_pipe("ner") else docs


def _assign_parts_of_speech(docs: list[Doc], rules: list[dict[str, Any]]) -> None:
    """Apply the attribute ruler's patterns, a later over an earlier. Its own matcher tries each at each token."""
    from spacy.parts_of_speech import IDS

    strings = docs[0].vocab.strings
    # A row of zeros after each document keeps a pattern from matching across two.
    gap = np.zeros((1, len(ATTRIBUTES)), np.uint64)
    table = np.concatenate([part for doc in docs for part in (doc.to_array(ATTRIBUTES), gap)])
    columns, pos = dict(zip(ATTRIBUTES, table.T.copy(), strict=True)), np.zeros(len(table), np.uint64)

    def holds(attribute: str, wanted: Any) -> np.ndarray:
        ((operator, values),) = wanted.items() if isinstance(wanted, dict) else [("IN", [wanted])]
        codes = np.array([strings[each] if isinstance(each, str) else each for each in values], np.uint64)
        return (columns[attribute] == codes[:, None]).any(0) == (operator == "IN")

    for rule in rules:
        for pattern in rule["patterns"] if "POS" in rule["attrs"] else []:
            tests = [np.roll(holds(*test), -place) for place, token in enumerate(pattern) for test in token.items()]
            pos[np.flatnonzero(np.all(tests, axis=0)) + rule["index"] % len(pattern)] = IDS[rule["attrs"]["POS"]]
    for doc, own in zip(docs, np.split(pos, np.cumsum([len(doc) + 1 for doc in docs])), strict=False):
        doc.from_array(["POS"], own[:-1, None])
