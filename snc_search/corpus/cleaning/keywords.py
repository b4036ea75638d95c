"""Cells of keywords as phrases."""

import ast
import re
from contextlib import suppress
from typing import Any

from snc_search.corpus.cleaning.markup import without_markup

STRONG = re.compile(r"[;|\n•]| · ")
SPACED = re.compile(r" [/–—-] ")
NONE = re.compile(
    r"(?i)\W*(?:n[/.]?a|nan|null|none|(?:no|not) (?:(?:author )?keywords? ?)?(?:available|provided|found)?)?\W*"
)
MANY_COMMAS = 2


def split_keywords(cells: list[Any]) -> list[tuple[str, ...]]:
    """Commas split only where nothing stronger is used, since "Leukemia, Myeloid" is one keyword."""
    cells = [_as_list(cell) if isinstance(cell, str) else cell for cell in cells]
    cells = [[] if isinstance(cell, str) and len(cell) < 60 and NONE.fullmatch(cell) else cell for cell in cells]
    texts = [cell for cell in cells if isinstance(cell, str)]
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

    return [tuple(filter(None, (" ".join(phrase.split()).lstrip("* ") for phrase in split(cell)))) for cell in cells]


def _as_list(cell: str) -> str | list[str]:
    """A list that pandas or JSON wrote into a cell, or else the cell's plain text."""
    if re.fullmatch(r"\s*\[\s*(['\"].*)?\]\s*", cell, re.DOTALL):
        with suppress(ValueError, SyntaxError, TypeError):
            # NumPy writes no commas.
            return [str(each) for each in ast.literal_eval(re.sub(r"(?<=['\"])\s+(?=['\"])", ",", cell.strip()))]
    return without_markup(cell)  # before splitting, since an entity ends in a semicolon
