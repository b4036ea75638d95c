"""spaCy's English pipeline, driven so that it gives the same tags sooner."""

from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from snc_search.text.token_vectors import TokenVectors

if TYPE_CHECKING:
    from spacy import Language
    from spacy.tokens import Doc

ATTRIBUTES = ["TAG", "LOWER", "DEP", "IS_SPACE"]
UNUSED_ATTRIBUTES = ["LIKE_URL", "LIKE_NUM", "LIKE_EMAIL", "IS_CURRENCY", "IS_BRACKET", "IS_QUOTE", "IS_STOP"]
CACHED_WORDS = 200_000


def speed_up(nlp: Language) -> None:
    from spacy.attrs import IDS

    nlp.tokenizer.max_cache_size = CACHED_WORDS
    for name in UNUSED_ATTRIBUTES:
        del nlp.vocab.lex_attr_getters[IDS[name]]


def parse_together(nlp: Language, texts: list[str]) -> list[Doc]:
    docs = list(map(nlp.make_doc, texts))
    for doc, vectors in zip(docs, _token_vectors(nlp).of(docs), strict=True):
        doc.tensor = vectors  # where the tagger and the parser look for them
        nlp(doc, disable=["tok2vec", "parser", "attribute_ruler", "ner"])
    docs = list(nlp.get_pipe("parser").pipe(docs)) if nlp.has_pipe("parser") else docs
    _assign_parts_of_speech(docs, nlp.get_pipe("attribute_ruler").patterns)
    return list(nlp.get_pipe("ner").pipe(docs)) if nlp.has_pipe("ner") else docs


@cache
def _token_vectors(nlp: Language) -> TokenVectors:
    return TokenVectors(nlp.get_pipe("tok2vec").model)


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
