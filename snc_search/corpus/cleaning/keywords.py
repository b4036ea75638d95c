"""Cells of keywords as phrases."""

import ast
import re
from contextlib import suppress
from typing import Any

from snc_search.corpus.cleaning.index_terms import has_check_tag, index_terms
from snc_search.corpus.cleaning.markup import without_markup
from snc_search.corpus.cleaning.placeholders import is_placeholder

STRONG = re.compile(r"[;|\n•]| · ")
SPACED = re.compile(r" [/–—-] ")
MANY_COMMAS = 2
# What screening tools and reference managers add. "Rayyan" alone may be a paper's subject.
TOOL_TAG = re.compile(
    r"eppi-reviewer\d*|ASReview_\w+|RAYYAN-[A-Z].*|_tablet\w*|_\w+ import|/unread|to[-_ ]?read|myown"
    r"|⛔.*|(?i:no terms assigned)"
)


def split_keywords(cells: list[Any]) -> list[tuple[str, ...]]:
    """Commas split only where nothing stronger is used, since "Leukemia, Myeloid" is one keyword."""
    cells = [_as_list(cell) if isinstance(cell, str) else cell for cell in cells]
    cells = [index_terms(_joined(cell)) or cell for cell in cells]
    texts = [cell for cell in cells if isinstance(cell, str) and cell and not is_placeholder(cell)]
    strong = sum(bool(STRONG.search(text)) for text in texts)
    commas_usual = sum("," in text and not STRONG.search(text) for text in texts) > strong
    spaced_usual = 2 * sum(bool(SPACED.search(text)) and "," not in text for text in texts) > len(texts) + strong

    def split(cell: str | list[str]) -> list[str]:
        if not isinstance(cell, str):
            return cell
        if STRONG.search(cell):
            return STRONG.split(cell)
        if spaced_usual:
            return SPACED.split(cell)
        return cell.split(",") if commas_usual or cell.count(",") >= MANY_COMMAS else [cell]

    return [_real_phrases(split(cell)) for cell in cells]


def keywords_source(cells: list[Any]) -> str:
    """What the keywords are, if their form shows that they are not the authors' own."""
    filled = [_joined(cell) for cell in cells if cell]
    indexed = sum(has_check_tag(cell) or bool(index_terms(cell)) for cell in filled)
    if 2 * indexed > len(filled):
        return "index terms"
    return "partly index terms" if 10 * indexed > len(filled) else ""  # a few authors choose from MeSH


def _joined(cell: str | list[str]) -> str:
    return cell if isinstance(cell, str) else "\n".join(cell)


def _real_phrases(parts: list[str]) -> tuple[str, ...]:
    """Among other keywords, "Na" is sodium."""
    tidied = (" ".join(part.split()).lstrip("* ") for part in parts)
    phrases = tuple(phrase for phrase in tidied if phrase and not TOOL_TAG.fullmatch(phrase))
    return () if all(map(is_placeholder, phrases)) else phrases


def _as_list(cell: str) -> str | list[str]:
    """A list that pandas or JSON wrote into a cell, or else the cell's plain text."""
    if re.fullmatch(r"\s*\[\s*(['\"].*)?\]\s*", cell, re.DOTALL):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            # NumPy writes no commas.
            return [str(each) for each in ast.literal_eval(re.sub(r"(?<=['\"])\s+(?=['\"])", ",", cell.strip()))]
    return without_markup(cell)  # before splitting, since an entity ends in a semicolon
