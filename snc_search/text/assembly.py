"""Building a Text from parses."""

from dataclasses import replace
from itertools import chain

import numpy as np

from snc_search.text.language import ENGLISH, Language
from snc_search.text.parsing import Parse, parse, pipeline
from snc_search.text.stemming import stemmer
from snc_search.text.text import Column, Spans, Text


def assemble(documents: list[str], parses: list[Parse], language: Language = ENGLISH) -> Text:
    """Join the parses of the documents."""

    def column(name: str) -> Column:
        return Column.of(chain.from_iterable(getattr(each, name).split() for each in parses))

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
        relations=text.relations.plus(["dep"] * len(words)),
        entities=text.entities.plus(["-"] * len(words)),
        to_head=np.append(text.to_head, np.zeros(len(words), np.int32)),
        characters=np.append(text.characters, np.array([place for _, place in tokens], np.int32)),
        sentence=np.append(text.sentence, sentences),
        added_tokens=len(words),
    )
    return extended, Spans(text.starts[-1] + np.cumsum(lengths) - lengths, lengths)


def text_of(documents: list[str], language: Language = ENGLISH) -> Text:
    """Parse a few texts here and now."""
    documents = [" ".join(document.split()) for document in documents]
    return assemble(documents, parse(documents, language), language)
