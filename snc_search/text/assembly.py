"""Building a Text from parses."""

from dataclasses import replace
from itertools import chain

import numpy as np

from snc_search.text.language import ENGLISH, Language
from snc_search.text.parsing import Parse, pipeline
from snc_search.text.stemming import stemmer
from snc_search.text.text import Column, Spans, Text


def assemble(documents: list[str], parses: list[Parse], language: Language = ENGLISH) -> Text:
    """Join the parses of the documents."""

    def column(name: str) -> Column:
        return Column.of(chain.from_iterable(getattr(parse, name).split() for parse in parses))

    starts = np.cumsum([0, *(len(parse.characters) for parse in parses)])
    words = column("words")
    stems = Column.of(map(stemmer(language.code), words.values))
    opens_sentence = np.concatenate([parse.opens_sentence for parse in parses])
    opens_sentence[starts[starts < starts[-1]]] = True
    chunks = np.concatenate([np.add(parse.chunks, (start, 0)) for parse, start in zip(parses, starts, strict=False)])
    return Text(
        documents=documents,
        starts=starts,
        words=words,
        stems=Column(stems.values, stems.codes[words.codes]),
        pos=column("pos"),
        tags=column("tags"),
        characters=np.concatenate([parse.characters for parse in parses]),
        sentence=np.cumsum(opens_sentence, dtype=np.int32) - 1,
        chunks=Spans(chunks[:, 0], chunks[:, 1]),
        stop_words=sorted(pipeline(language).Defaults.stop_words),
        language=language.code,
    )


def with_phrases(text: Text, phrases: list[str], language: Language) -> tuple[Text, Spans]:
    """Add phrases to the end of the last document, each as a sentence of nouns, and say where they are."""
    last, tokens, lengths = text.documents[-1], [], np.zeros(len(phrases), int)
    for number, doc in enumerate(pipeline(language).tokenizer.pipe(phrases)):
        tokens += [(token.text, len(last) + 1 + token.idx) for token in doc]
        last, lengths[number] = f"{last} {doc.text}", len(doc)
    words = [word for word, _ in tokens]
    sentences = text.sentence.max(initial=-1) + 1 + np.repeat(np.arange(len(phrases)), lengths)
    extended = replace(
        text,
        documents=[*text.documents[:-1], last],
        starts=np.append(text.starts[:-1], text.starts[-1] + len(words)),
        words=text.words.plus(words),
        stems=text.stems.plus(list(map(stemmer(language.code), words))),
        pos=text.pos.plus(["NOUN" if text.tagged else "X"] * len(words)),
        tags=text.tags.plus(["XX"] * len(words)),
        characters=np.append(text.characters, np.array([place for _, place in tokens], np.int32)),
        sentence=np.append(text.sentence, sentences),
    )
    return extended, Spans(text.starts[-1] + np.cumsum(lengths) - lengths, lengths)
