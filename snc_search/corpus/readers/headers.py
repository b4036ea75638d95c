"""Which row of a grid is its header."""

import re
from collections.abc import Iterable

from snc_search.corpus.readers.columns import KNOWLEDGE, recognised
from snc_search.corpus.readers.table import plain_name

OPENING_ROWS = 40
TEXT_NAMES = KNOWLEDGE["columns"]["text"]
_QUESTION = re.compile(r"(?i)[?:]|^(?:q\d|\d+[.)] )|\b(?:please|describe|explain|tell us|your?|comments?)\b")
Rows = list[list[str]]


def header_row(rows: Rows, chosen: Iterable[str]) -> int:
    """The row with the most known names among those wider than all above, or else the first as wide as most."""
    widths = list(map(filled_width, rows))
    candidates = [row for row, width in enumerate(widths) if width > max(widths[:row], default=0)]
    # Above a lone column of text, a title is as wide as the header.
    candidates += [
        row for row in range(len(rows))[:4] if max(widths[: row + 1]) == 1 and plain_name(rows[row][0]) in TEXT_NAMES
    ]
    best = max(candidates, key=lambda row: recognised(rows[row], chosen))
    usual = sorted(widths)[len(widths) // 2]
    first_wide = next(row for row, width in enumerate(widths) if width >= usual)
    if recognised(rows[best], chosen) > (best > first_wide and widths[best] > 1):
        return best
    # Answers with unquoted commas only look like a table under a title.
    ragged = len({len(row) for row in rows[first_wide:]}) > 1
    return 0 if widths[0] == 1 and (ragged or is_data(rows[first_wide], rows[first_wide + 1 :])) else first_wide


def filled_width(row: list[str]) -> int:
    return max((place + 1 for place, value in enumerate(row) if value.strip()), default=0)


def is_data(row: list[str], below: Rows) -> bool:
    """A header's cells may be long questions, but are neither numbers nor statements like those below."""
    for place, value in enumerate(row):
        lengths = sorted(len(each[place].split()) for each in below[:OPENING_ROWS] if place < len(each)) or [0]
        if len(value.split()) >= max(4, lengths[len(lengths) // 2] / 3) and not _QUESTION.search(value):
            return True
    return row[0].strip().isdigit()
