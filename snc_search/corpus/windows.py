"""Long texts as units that each count as a document."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from snc_search.corpus.cleaning.record import Record

FEW_TEXTS = 10
LONG_CHARACTERS = 5_000


def natural_window(records: list[Record]) -> str:
    """In a few long texts everything occurs together, so their paragraphs are the documents."""
    if (
        not records
        or len(records) >= FEW_TEXTS
        or any(each.is_abstract for each in records)
        or sum(len(each.body) for each in records) < LONG_CHARACTERS * len(records)
    ):
        return "document"
    return "paragraph" if sum(len(_paragraphs(each.body)) for each in records) >= 3 * FEW_TEXTS else "sentence"


def in_windows(records: list[Record], window: str) -> Iterator[Record]:
    """Keyphrases describe a whole text, so its parts have none."""
    split = _sentences(records) if window == "sentence" else _paragraphs if window == "paragraph" else str.splitlines
    for record in records:
        for number, part in enumerate(filter(str.strip, split(record.text)), 1):
            yield replace(record, id=f"{record.id}#{number}", title="", body=part, keyphrases=())


def _paragraphs(text: str) -> list[str]:
    """Blank lines part paragraphs or, in a text without any, line ends after a full stop."""
    parts = re.split(r"\n\s*\n", text)
    return parts if len(parts) > 1 else re.split(r"(?<=[.!?\"”])[ \t]*\n", text)


def _sentences(records: list[Record]) -> Callable[[str], list[str]]:
    from nltk.tokenize.punkt import PunktSentenceTokenizer

    # Punkt learns the abbreviations of any language from the text itself.
    tokenizer = PunktSentenceTokenizer(" ".join(record.body[:200_000] for record in records)[:500_000] or None)
    return lambda text: [sentence for part in _paragraphs(text) for sentence in tokenizer.tokenize(part)]
