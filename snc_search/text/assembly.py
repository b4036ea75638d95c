"""Building a Text from parses."""

from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from snc_search.text.arrays import Column, Spans
from snc_search.text.language import ENGLISH, Language
from snc_search.text.parsing import Parse, parse, pipeline
from snc_search.text.stemming import stemmer
from snc_search.text.text import Text


def assemble(documents: list[str], parses: list[Parse], language: Language = ENGLISH) -> Text:
    """Join the parses of the documents."""

    def column(name: str) -> Column:
        found = Column.of(chain.from_iterable(getattr(each, name).split() for each in parses))
        return Column(found.values, found.codes.astype(np.min_scalar_type(len(found.values))))

    starts = np.cumsum([0, *(len(each.characters) for each in parses)])
    words = Column.of(chain.from_iterable(each.words.splitlines() for each in parses))
    stems = Column.of(map(stemmer(language.code), words.values))
    opens_sentence = np.concatenate([each.opens_sentence for each in parses])
    opens_sentence[starts[starts < starts[-1]]] = True
    chunks = np.concatenate([np.add(each.chunks, (start, 0)) for each, start in zip(parses, starts, strict=False)])
    return Text(
        documents=documents,
        starts=starts,
        words=words,
        stems=Column(stems.values, stems.codes[words.codes]),
        pos=column("pos"),
        tags=column("tags"),
        relations=column("relations"),
        entities=column("entities"),
        to_head=np.concatenate([each.to_head for each in parses]),
        characters=np.concatenate([each.characters for each in parses]),
        sentence=np.cumsum(opens_sentence, dtype=np.int32) - 1,
        chunks=Spans(chunks[:, 0], chunks[:, 1]),
        stop_words=sorted(pipeline(language).Defaults.stop_words),
        language=language.code,
    )


def joined(parts: list[Text]) -> Text:
    """The text that assembling all of their documents together would give."""
    tokens = np.cumsum([0, *(len(each.sentence) for each in parts)])
    columns = "words", "stems", "pos", "tags", "relations", "entities"
    chunks = (replace(each.chunks, start=each.chunks.start + first) for each, first in zip(parts, tokens, strict=False))
    whole: dict[str, Any] = {name: Column.joined([getattr(each, name) for each in parts]) for name in columns}
    whole |= {name: np.concatenate([getattr(each, name) for each in parts]) for name in ("to_head", "characters")}
    return replace(
        parts[0],
        **whole,
        documents=[document for each in parts for document in each.documents],
        starts=np.cumsum(np.concatenate([[0], *(np.diff(each.starts) for each in parts)])),
        sentence=np.cumsum(np.concatenate([each.opens_sentence for each in parts]), dtype=np.int32) - 1,
        chunks=Spans.joined(chunks),
    )


def text_of(documents: list[str], language: Language = ENGLISH) -> Text:
    """Parse a few texts here and now."""
    documents = [" ".join(document.split()) for document in documents]
    return assemble(documents, parse(documents, language), language)
