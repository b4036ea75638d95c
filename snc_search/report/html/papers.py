"""The documents that a page lists: all of them, unless the page would grow too large to open."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from snc_search.corpus.corpus import Document
from snc_search.files import printable

ROOM = 8_000_000  # characters
ENTRY = 8  # characters that a document takes in each list
OPENING = 150


def heading(document: Document) -> str:
    """Its title, or else its opening."""
    return document.title or document.text[:OPENING] + ("…" if len(document.text) > OPENING else "")


def papers_in(lists: list[np.ndarray], documents: Sequence[Document], entry: int = ENTRY) -> dict[int, dict[str, Any]]:
    """By row. The lists take turns to add their next document, so it is their ends that are cut."""
    if not lists:
        return {}
    rows, places = np.concatenate(lists), np.concatenate([np.arange(len(each)) for each in lists])
    in_turns = rows[np.argsort(places, kind="stable")]
    entries, papers, used = np.bincount(rows), {}, 0
    for row in in_turns[np.sort(np.unique(in_turns, return_index=True)[1])].tolist():
        paper = _paper(documents[row])
        used += len(ascii(paper)) + entry * entries[row]
        if used > ROOM:
            break
        papers[row] = paper
    return papers


def listed(lists: list[np.ndarray], papers: dict[int, dict[str, Any]]) -> list[dict[str, Any]]:
    """Each list's length, and those of its rows that the page holds."""
    held = np.fromiter(papers, int)
    return [{"total": len(rows), "rows": rows[np.isin(rows, held, kind="table")].tolist()} for rows in lists]


def _paper(document: Document) -> dict[str, Any]:
    texts = {"id": document.id, "title": heading(document), "source": document.source, "doi": document.doi}
    paper: dict[str, Any] = {name: printable(text) for name, text in texts.items()}
    paper |= {"authors": list(map(printable, document.authors)), "year": document.year, "retracted": document.retracted}
    known = {name: value for name, value in paper.items() if value}
    return known if document.citations is None else known | {"citations": document.citations}
