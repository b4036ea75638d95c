"""Tokens, tags, sentences and noun chunks from spaCy, one document at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from snc_search.optional_imports import import_alone
from snc_search.text.english_model import english_model
from snc_search.text.language import ENGLISH, Language

if TYPE_CHECKING:
    import spacy
    from spacy.tokens import Doc

BATCH = 64
PIECE_CHARACTERS = 100_000


@dataclass(frozen=True, eq=False)
class Parse:
    """One document's tokens. Tags are joined by spaces, and words by line breaks: "EE. UU." is one token."""

    words: str
    pos: str
    tags: str
    relations: str
    entities: str
    to_head: np.ndarray
    characters: np.ndarray
    opens_sentence: np.ndarray
    chunks: np.ndarray


@cache
def pipeline(language: Language) -> spacy.Language:
    if not language.model:  # a user's pipeline may be a transformer, and need torch
        import_alone("spacy")
    import spacy

    if language.trained:
        needless = {
            "lemmatizer": True,
            "senter": True,
            "ner": not language.entities,
            "parser": not language.dependencies,
        }
        nlp = spacy.load(language.model or english_model(), exclude=[name for name in needless if needless[name]])
    else:
        nlp = spacy.blank(language.code)
    if not {"parser", "sentencizer"} & set(nlp.pipe_names):
        nlp.add_pipe("sentencizer")
    # "real-time" is one token.
    infixes = [rule for rule in nlp.Defaults.infixes if "-|–|—|--|---|——|~" not in rule]
    nlp.tokenizer.infix_finditer = spacy.util.compile_infix_regex(infixes).finditer
    if not language.model and language.trained:
        from snc_search.text.fast_english import speed_up

        speed_up(nlp)
    return nlp


def parse(texts: list[str], language: Language = ENGLISH) -> list[Parse]:
    """Parse texts whose whitespace is single spaces."""
    pieces, nlp = [list(_pieces(_readable(text))) for text in texts], pipeline(language)
    flat = [piece for each in pieces for piece in each]
    parsed = iter(_by_english_pipeline(nlp, flat) if language.trained and not language.model else map(nlp, flat))
    return [_join(list(islice(parsed, len(each)))) for each in pieces]


def _readable(text: str) -> str:
    """Taggers take every word of a text in capitals, as bibliometrix writes them, for a name."""
    return text.lower() if text.isupper() and " " in text and len(text.lower()) == len(text) else text


def _by_english_pipeline(nlp: spacy.Language, texts: list[str]) -> Iterator[Doc]:
    from snc_search.text.fast_english import parse_together

    size = max(1, min(BATCH, PIECE_CHARACTERS // max(map(len, [" ", *texts]))))
    for first in range(0, len(texts), size):
        yield from parse_together(nlp, texts[first : first + size])


def _pieces(text: str) -> Iterator[str]:
    """Cut a long text, between sentences where it can, to bound the parser's memory."""
    start = 0
    while len(text) - start > PIECE_CHARACTERS:
        window = text[start : start + PIECE_CHARACTERS]
        stop = window.rfind(". ", PIECE_CHARACTERS // 2)
        end = stop + 2 if stop >= 0 else window.rfind(" ") + 1 or PIECE_CHARACTERS
        yield window[:end]
        start += end
    yield text[start:]


def _join(pieces: list[Doc]) -> Parse:
    from spacy.tokens import Doc

    doc = pieces[0] if len(pieces) == 1 else Doc.from_docs(pieces, ensure_whitespace=False, exclude=["tensor"])
    tokens = list(doc)
    chunks = doc.noun_chunks if doc.noun_chunks_iterator and doc.has_annotation("DEP") else []
    return Parse(
        words="\n".join([token.text for token in tokens]),
        pos=" ".join([token.pos_ or "X" for token in tokens]),
        tags=" ".join([token.tag_.replace(" ", "_") or "XX" for token in tokens]),
        relations=" ".join([token.dep_ or "dep" for token in tokens]),
        entities=" ".join([token.ent_type_ or "-" for token in tokens]),
        to_head=doc.to_array("HEAD").astype(np.int32),
        characters=doc.to_array("IDX").astype(np.int32),
        opens_sentence=doc.to_array("SENT_START") == 1,
        chunks=np.array([(chunk.start, len(chunk)) for chunk in chunks], np.int32).reshape(-1, 2),
    )
