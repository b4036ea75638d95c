"""What a column's cells are: prose, short answers, names, or a few stock values."""

import re
from typing import Any

PROSE_WORDS = 3
LISTED_PROSE_WORDS = 8
SAMPLE = 200
_PERSONS_TITLE = re.compile(
    r"(?i)(?:\S+ ){0,3}(?:dr|mrs?|ms|miss|mx|prof(?:essor)?|lecturer|researcher|student|teacher|nurse|manager|director"
    r"|officer|engineer|analyst|assistant|consultant|coordinator|head|lead|ceo)\.?(?:(?: of|,)(?: \S+){1,3})?"
)


def prose_words(cells: list[Any]) -> int:
    """A column's words, or 0 if it holds phrases, names, single words or a few stock answers."""
    filled, fewest = _filled(cells), PROSE_WORDS
    if not filled:  # perhaps lists of paragraphs
        filled, fewest = [item for cell in cells if isinstance(cell, list) for item in cell], LISTED_PROSE_WORDS
    spaces, semicolons = (sum(cell.count(mark) for cell in filled) for mark in " ;")
    words = spaces + len(filled)
    if words < fewest * len(filled) or len(set(filled)) * 10 < len(filled) or semicolons * 5 > words:
        return 0
    return 0 if _are_names(filled[:100]) else words


def ordinary_words(cells: list[Any]) -> int:
    """The different words in lower case in a sample of the cells. Names, dates, codes and lists have hardly any."""
    sample = [cell[:1000] for cell in dict.fromkeys(_filled(cells)) if ";" not in cell][:SAMPLE]
    return len({word for word in " ".join(sample).split() if word.isalpha() and word.islower()})


def are_stock_values(cells: list[Any], most_words: int) -> bool:
    """Short values that repeat, such as "Resident", or people's titles, such as "Dr" and "Head of Parks"."""
    filled = _filled(cells)
    if 2 * len(set(filled)) < len(filled) and all(cell.count(" ") < most_words for cell in filled):
        return True
    sample = filled[:SAMPLE]
    return 2 * sum(bool(_PERSONS_TITLE.fullmatch(cell.strip())) for cell in sample) > len(sample)


def _filled(cells: list[Any]) -> list[str]:
    return [cell for cell in cells if isinstance(cell, str) and cell.strip()]


def _are_names(cells: list[str]) -> bool:
    """As in "Example A, Sample B": many commas, and hardly a word in lower case."""
    words = " ".join(cell[:1000] for cell in cells).split()
    commas, in_lower_case = sum(word.endswith(",") for word in words), sum(map(str.islower, words))
    capitalised = sum(word[0].isupper() for word in words)
    return commas * 5 > len(words) and in_lower_case * 10 < capitalised
