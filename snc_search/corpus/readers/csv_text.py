"""CSV, and tables separated by semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from snc_search.corpus.readers.databases import known_names
from snc_search.corpus.readers.headers import Rows, filled_width, header_row, opening_rows
from snc_search.corpus.readers.rows import NARROW_TABLE, has_a_field_a_row, table_of_rows
from snc_search.corpus.readers.table import Table, plain_name
from snc_search.errors import InputError

SEPARATORS = {",": "CSV", ";": "CSV with semicolons", "\t": "tab-separated", "|": "CSV with bars"}
MOST_ROWS = 0.8
_LINE = re.compile(r".*\n+|.+")  # with the empty lines after it

csv.field_size_limit(2**31 - 1)


class HeaderFit(NamedTuple):
    """How well a separator parts the opening rows. The better fit compares as greater."""

    known_names: int
    share_as_wide: float
    width: int


def read_csv(text: str, separator: str | None, chosen: Iterable[str]) -> Table:
    separator = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";"}.get(separator or "", separator)
    separator = separator or max(SEPARATORS, key=lambda each: header_fit(_opening(text, each), chosen))
    if len(separator) != 1 or separator in '"\n\r':
        raise InputError(f"--separator takes one character, or `tab`, not {separator!r}.")
    return table_of_rows(SEPARATORS.get(separator, "CSV"), _rows(text, separator), chosen, separator)


def has_known_header(text: str, chosen: Iterable[str], fewest: int) -> bool:
    """Whether text of unknown kind is a table. One known word on a later line may be just a heading."""
    openings = [_opening(text, separator) for separator in SEPARATORS]
    if openings[0] and (len(openings[0][0]) == 1 and plain_name(openings[0][0][0]) == "text"):
        return True
    fits = (header_fit(rows, chosen) for rows in openings if any(len(row) > 1 for row in rows))
    return any(known >= fewest and width > 1 and share > MOST_ROWS for known, share, width in fits)


def has_even_columns(text: str, separators: Iterable[str] = SEPARATORS, fewest: int = 2) -> bool:
    """Whether nearly all rows have the same number of fields. In prose, a space follows a comma."""
    for separator in separators:
        rows = _opening(text, separator)
        widths = sorted(len(row) for row in rows)
        usual = widths[len(widths) // 2] if rows else 0
        even = [row for row in rows if len(row) == usual and sum(map(bool, row)) > 1]
        if usual < fewest or len(even) < 2 or len(even) <= MOST_ROWS * len(rows):
            continue
        if separator == "\t" or len(re.findall(rf"\{separator}(?! )", text[:500_000])) >= len(even) * (usual - 1):
            return True
    return False


def header_fit(rows: Rows, chosen: Iterable[str]) -> HeaderFit:
    if not rows:
        return HeaderFit(0, 0, 0)
    if has_a_field_a_row(rows, chosen):
        return HeaderFit(known_names(chain(*rows)), 1, 2)
    header, *body = rows[header_row(rows, chosen) :]
    if len(header) == 1:
        return HeaderFit(known_names(header, chosen), 0, 1)
    width = filled_width(header)
    share = sum(width <= len(row) <= len(header) + 1 for row in body) / len(body) if body else 1
    return HeaderFit(known_names(header, chosen), share, len(header))


def _opening(text: str, separator: str) -> Rows:
    return opening_rows(csv.reader(io.StringIO(text[:500_000]), delimiter=separator, skipinitialspace=True))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """Read rows, forgiving a stray quotation mark unless it would swallow other rows."""
    if separator == "\t" and _every_line_is_a_row(text):  # then no quotation mark may join two
        yield from ([_unquoted(value) for value in line[0].split("\t")] for line in re.finditer(r".+", text))
        return
    row_start = read_to = 0

    def lines() -> Iterator[str]:
        nonlocal read_to
        for match in _LINE.finditer(text, row_start):
            read_to = match.end()
            yield match[0]

    while row_start < len(text):
        try:
            for row in csv.reader(lines(), delimiter=separator, strict=True, skipinitialspace=True):
                row_start = read_to
                yield row
            return
        except csv.Error:
            line = next(_LINE.finditer(text, row_start))[0]
        if separator == "\t":  # Web of Science quotes nothing
            yield line.rstrip("\n").split("\t")
        elif read_to == row_start + len(line) and line.count('"') % 2 == 0:
            yield next(csv.reader([line.rstrip("\n")], delimiter=separator, skipinitialspace=True))
        else:
            number = text.count("\n", 0, row_start) + 1
            raise InputError(f"A quotation mark on line {number} is never closed. Close it, or remove it.")
        row_start += len(line)


def _every_line_is_a_row(text: str) -> bool:
    tabs = (line[0].count("\t") for line in _LINE.finditer(text) if line[0].strip())
    first = next(tabs, 0)
    return first > NARROW_TABLE and all(count >= first for count in tabs)


def _unquoted(value: str) -> str:
    return value[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]++|"")*+"', value) else value
