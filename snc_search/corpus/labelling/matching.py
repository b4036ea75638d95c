"""Which document a row of a label sheet is about."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from hashlib import blake2b

import pandas as pd

from snc_search.corpus.corpus import Document

LIKE = 0.85
END_CHARACTERS = 40
SHORT_CHARACTERS = 200
COMPARED_WORDS = 500
FEWEST_WORDS = 5
MOST_CANDIDATES = 20


def reference(document: Document) -> str:
    """Names a text in a way that survives a spreadsheet, which turns the id 007 into 7."""
    return "ref-" + blake2b(document.text.encode(), digest_size=6).hexdigest()


def current_references(sheet: pd.DataFrame, documents: tuple[Document, ...]) -> list[str]:
    """For each row, the reference that its document has now, or "" if there is no such document.

    A text that was corrected or cleaned otherwise since the sheet was written is found by its likeness, among the
    documents with the same id, beginning or end.
    """
    by_reference = {reference(document): document for document in documents}
    named = set(sheet.ref)
    if named <= by_reference.keys():
        return list(sheet.ref)
    by_clue = defaultdict(list)
    for document in documents:
        if (ref := reference(document)) not in named:
            for clue in _clues(document.id, document.text):
                by_clue[clue].append(ref)

    def closest(identifier: str, text: str) -> str:
        candidates = [ref for clue in _clues(identifier, text) for ref in by_clue[clue][:MOST_CANDIDATES]]
        if not text.strip():  # a row that was added by its id alone
            return candidates[0] if len(candidates) == 1 else ""
        scores = {ref: _likeness(text, by_reference[ref].text) for ref in dict.fromkeys(candidates)}
        return max((ref for ref in scores if scores[ref] >= LIKE), key=scores.__getitem__, default="")

    rows = sheet.reindex(columns=["ref", "id", "text"], fill_value="").itertuples(index=False)
    return [ref if ref in by_reference else closest(identifier, text) for ref, identifier, text in rows]


def _clues(identifier: str, text: str) -> list[tuple[str, str]]:
    return [("id", identifier.lstrip("0")), ("start", text[:END_CHARACTERS]), ("end", text[-END_CHARACTERS:])]


def _likeness(one: str, other: str) -> float:
    """The share of the shorter text's words that are in the longer, in order. Short texts also go by their letters."""
    short, long = sorted((re.findall(r"\w+", text.lower()) for text in (one, other)), key=len)
    short, long = short[:COMPARED_WORDS], long[: 4 * COMPARED_WORDS]  # cleaning may have cut passages from one
    shared = sum(block.size for block in SequenceMatcher(None, short, long, autojunk=False).get_matching_blocks())
    by_words = shared / max(len(short), FEWEST_WORDS)
    if max(len(one), len(other)) > SHORT_CHARACTERS:
        return by_words
    return max(by_words, SequenceMatcher(None, one.lower(), other.lower(), autojunk=False).ratio())
