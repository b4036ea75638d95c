"""Cells of authors as lists of names."""

import re
from collections.abc import Callable

from snc_search.corpus.readers.table import Cell

NEARLY = 0.8
_AND = r"(?<!\s)\s+(?:and|AND|&)\s+"
_SEMICOLON, _LINE_END = re.compile(r"[;|]"), re.compile(r"\n|(?<=\.) {2,}")
_INITIALS = re.compile(r"(?:\w\.[ -]?)+\w?|\w|[A-Z]{2,3}\.?|[JS]r\.?")
_NOBODY = re.compile(r"(?i)\[.*\]|others|et al\.?")


def author_lists(cells: list[Cell]) -> list[list[str]]:
    """A column is split in one way throughout: the surest that finds several names in nearly the most cells."""
    sample = [cell for cell in cells if cell and isinstance(cell, str)][:500]
    ways: list[Callable[[str], list[str]]] = [_SEMICOLON.split, _split_at_and, _LINE_END.split, _split_at_commas]
    found: dict[Callable[[str], list[str]], int] = {}
    for way in ways:
        found[way] = sum(len(_tidy(way(cell))) > 1 for cell in sample)
        if found[way] >= NEARLY * len(sample):
            break
    split = next(way for way, count in found.items() if count >= NEARLY * max(found.values()))
    return [_tidy(split(cell) if isinstance(cell, str) else cell) for cell in cells]


def _split_at_and(text: str) -> list[str]:
    """BibTeX has "and" between all names, and prose only before the last."""
    names = re.split(_AND, text)
    return _split_at_commas(text) if len(names) == 2 and "," not in names[1] else names


def _split_at_commas(text: str) -> list[str]:
    """A comma parts "Example A, Sample B", but not "Example, A." or "Example, Ada"."""
    names: list[str] = []
    for group in re.split(_AND, text):
        parts = [part.strip() for part in group.split(",") if part.strip()]
        # "Example, Ada, PhD" opens with a bare surname, and "van Example, Ada Mary" in lower case.
        opens_with_surname = len(parts) > 1 and " " not in parts[0] and not _INITIALS.fullmatch(parts[1])
        is_one_pair = len(parts) == 2 and not all(" " in part and part[0].isupper() for part in parts)
        if is_one_pair or (opens_with_surname and len(parts) == 3):
            names.append(group)
            continue
        for part in parts:
            if names and _INITIALS.fullmatch(part):
                names[-1] += f", {part}"
            else:
                names.append(part)
    return names


def _tidy(names: list[str]) -> list[str]:
    names = [" ".join(name.split()).strip(",") for name in names]
    return [name for name in names if name and not _NOBODY.fullmatch(name)]
