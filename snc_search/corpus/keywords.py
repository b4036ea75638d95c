"""Cells of keywords as phrases."""

import re
from typing import Any


def split_keywords(cells: list[Any]) -> list[tuple[str, ...]]:
    separator = (
        r"[;|\n]" if any(isinstance(cell, str) and re.search(r"[;|\n]", cell) for cell in cells) else ","
    )
    lists = (re.split(separator, cell) if isinstance(cell, str) else cell for cell in cells)
    return [tuple(" ".join(phrase.split()) for phrase in phrases if phrase.strip()) for phrases in lists]
