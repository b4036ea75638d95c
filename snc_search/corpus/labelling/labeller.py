"""Filling a sheet's empty rows with keyphrases from a language model."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from snc_search.corpus.corpus import MODEL_LABELLED, Corpus
from snc_search.corpus.labelling.chat_server import ChatServer, RefusedError
from snc_search.corpus.labelling.matching import current_references, reference
from snc_search.corpus.labelling.sheet_file import load_sheet, save_sheet
from snc_search.errors import SncSearchError

PROMPT = (
    "Give the 5 to 10 keyphrases that best say what the user's document is about: specific noun phrases "
    "of one to four words, worded as in the document. Answer with a JSON array of strings only."
)
PROMPT_CHARACTERS = 12_000
ASKS = 3


def fill_sheet(
    path: Path, corpus: Corpus, server: ChatServer, advance: Callable[[int, int], None], say: Callable[[str], None]
) -> None:
    """A document that the server refuses stays empty. A text that is no longer in the corpus is not sent."""
    sheet = load_sheet(path)
    documents = {reference(document): document for document in corpus.documents}
    rows = zip(sheet.ref, current_references(sheet, corpus.documents), sheet.keyphrases, strict=True)
    empty = {ref: documents[current] for ref, current, cell in rows if ref and current and not cell.strip()}
    refusals = []
    for done, (ref, document) in enumerate(empty.items()):
        advance(done, len(empty))
        try:
            if phrases := _keyphrases(server, document.text, say):
                _fill_row(path, ref, phrases, server.model)
        except RefusedError as refusal:
            refusals.append(refusal)
            say(f"Document {document.id} stays empty: {refusal}")
    has_worked = (sheet.labelled_by == _credit(server.model)).any()
    if refusals and len(refusals) == len(empty) and not has_worked:
        raise SncSearchError(f"Every document was refused, so check --model and the key. {refusals[-1]}")


def _fill_row(path: Path, ref: str, phrases: list[str], model: str) -> None:
    sheet = load_sheet(path)  # afresh, since the user may have filled rows meanwhile
    still_empty = (sheet.ref == ref) & (sheet.keyphrases.str.strip() == "")
    sheet.loc[still_empty, ["keyphrases", "labelled_by"]] = ["; ".join(phrases), _credit(model)]
    save_sheet(sheet, path)


def _credit(model: str) -> str:
    return f"{MODEL_LABELLED}: {model}"


def _keyphrases(server: ChatServer, text: str, say: Callable[[str], None]) -> list[str]:
    """The model's phrases, or none if it will not answer in the form asked for."""
    for attempt in range(ASKS):
        if phrases := _phrases(server.answer(PROMPT, text[:PROMPT_CHARACTERS], 0.3 * attempt, say)):
            return phrases
    return []


def _phrases(answer: str) -> list[str]:
    """The last JSON array of strings in an answer, which may hold reasoning and code fences too."""
    for array in reversed(re.findall(r"\[[^\[\]]*\]", answer)):
        with suppress(ValueError):
            phrases = [each.replace(";", " ").strip() for each in json.loads(array) if isinstance(each, str)]
            if any(phrases):
                return list(dict.fromkeys(filter(None, phrases)))
    return []
