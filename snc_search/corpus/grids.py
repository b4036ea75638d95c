"""Tables from rows of cells: CSV and spreadsheets, with titles, gaps and ragged rows."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from zipfile import BadZipFile, ZipFile

from snc_search.corpus.columns import KNOWLEDGE, recognised
from snc_search.corpus.content import check_size
from snc_search.corpus.table import Table, cell, plain_name
from snc_search.errors import InputError

SEPARATORS = {",": "CSV", ";": "CSV with semicolons", "\t": "tab-separated", "|": "CSV with bars"}
OPENING_ROWS = 40
Rows = list[list[str]]

csv.field_size_limit(2**31 - 1)


def delimited(text: str, separator: str | None, chosen: Iterable[str]) -> Table:
    separator = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";"}.get(separator or "", separator)
    separator = separator or max(SEPARATORS, key=lambda each: _fit(_opening(text, each), chosen))
    if len(separator) != 1 or separator in '"\n\r':
        raise InputError(f"--separator takes one character, or `tab`, not {separator!r}.")
    return _table(SEPARATORS.get(separator, "CSV"), list(_rows(text, separator)), chosen, separator)


def has_known_header(text: str, chosen: Iterable[str]) -> bool:
    """Whether text of unknown kind is a table. One known word on a later line may be just a heading."""
    openings = [_opening(text, separator) for separator in SEPARATORS]
    if openings[0] and (len(openings[0][0]) == 1 and plain_name(openings[0][0][0]) == "text"):
        return True
    return any(
        known > 0 and width > 1 and agreement > 0.8
        for known, agreement, width in (_fit(rows, chosen) for rows in openings)
    )


def spreadsheet(content: bytes, chosen: Iterable[str]) -> Table:
    """The sheet that looks most like a table of texts."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if content.startswith(b"PK"):
            check_size(sum(member.file_size for member in ZipFile(io.BytesIO(content)).infolist()))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [book.get_sheet_by_name(name).to_python() for name in book.sheet_names]
    except (CalamineError, BadZipFile) as error:
        raise InputError(f"It is not a spreadsheet that can be read ({error}). Unpack it, or save it as CSV.") from None
    grids = [[[str(cell(value)) for value in row] for row in sheet] for sheet in sheets]
    best = max(grids, key=lambda rows: (_fit(_filled(rows), chosen)[0], len(rows)), default=[])
    table = _table("Excel", best, chosen)
    table.noted["other sheets, not read"] += sum(map(bool, grids)) - bool(best)
    return table


def _opening(text: str, separator: str) -> Rows:
    return _filled(csv.reader(io.StringIO(text[:500_000]), delimiter=separator, skipinitialspace=True))


def _filled(rows: Iterable[list[str]]) -> Rows:
    return list(islice((row for row in rows if any(map(str.strip, row))), OPENING_ROWS))


def _fit(rows: Rows, chosen: Iterable[str]) -> tuple[int, float, int]:
    """Known names in the header, the share of rows as wide as it, and that width."""
    if not rows:
        return 0, 0, 0
    header, *body = rows[_header_row(rows, chosen) :]
    alike = sum(_width(header) <= len(row) <= len(header) + 1 for row in body) / len(body) if body else 1
    return recognised(header, chosen), alike * (len(header) > 1), len(header)


def _header_row(rows: Rows, chosen: Iterable[str]) -> int:
    """The first row with the most known names or, with none, the first about as full as most."""
    known = [recognised(row, chosen) for row in rows]
    filled = [sum(bool(value.strip()) for value in row) for row in rows]
    usual = sorted(filled)[len(filled) // 2]
    first_full = next(number for number, count in enumerate(filled) if count >= usual)
    # One known word further down is somebody's answer, unless it is alone among rows of prose.
    best = known.index(max(known))
    return (
        best
        if max(known) > 1 or (max(known) == 1 and (best <= first_full or (best < 4 and filled[best] == 1)))
        else first_full
    )


def _width(row: list[str]) -> int:
    return max((place + 1 for place, value in enumerate(row) if value.strip()), default=0)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """Read rows, forgiving a stray quotation mark unless it would swallow other rows."""
    lines, first = text.split("\n"), 0
    while first < len(lines):
        remaining = (lines[number] + "\n" for number in range(first, len(lines)))
        reader, done = csv.reader(remaining, delimiter=separator, strict=True, skipinitialspace=True), 0
        try:
            for row in reader:
                done = reader.line_num
                yield row
            return
        except csv.Error:
            line = lines[first + done]
        if separator == "\t":  # Web of Science quotes nothing
            yield line.split("\t")
        elif reader.line_num == done + 1 and line.count('"') % 2 == 0:
            yield next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        else:
            raise InputError(f"A quotation mark on line {first + done + 1} is never closed. Close it, or remove it.")
        first += done + 1


def _table(format: str, rows: Rows, chosen: Iterable[str], separator: str = " ") -> Table:
    rows = [row for row in rows if any(map(str.strip, row))]
    if not rows:
        return Table(format, {})
    above = _header_row(rows[:OPENING_ROWS], chosen)
    header, body = rows[above], rows[above + 1 :]
    if not recognised(header, chosen) and _is_data(header):
        header, body = [f"column {place + 1}" for place in range(len(header))], rows[above:]
    kept = [row for row in body if row != header]
    noted = Counter({"rows above the header": above, "repeated headers": len(body) - len(kept)})

    width = len(header) if all(_width(row) <= len(header) for row in kept) else _width(header)
    # Surplus fields after a last column of text or keywords are its own unquoted separators.
    runs_on = (
        width == 1 or plain_name(header[width - 1]) in KNOWLEDGE["columns"]["text"] + KNOWLEDGE["columns"]["keywords"]
    )
    for row in kept:
        if len(row) > width and (end := _width(row)) > width:
            noted["rows with surplus fields"] += 1
            row[width - 1] = f"{separator} ".join(row[width - 1 : end if runs_on else width])
    columns: dict[str, list[str]] = {}
    for place, name in enumerate(header[:width]):
        name = name.strip() or f"column {place + 1}"
        while name in columns:
            name += "'"
        columns[name] = [row[place] if place < len(row) else "" for row in kept]
    return Table(format, columns, noted)


def _is_data(row: list[str]) -> bool:
    """A header's cells may be long questions, but are not statements, and its first is not a number."""
    return row[0].strip().isdigit() or any(len(value.split()) > 30 and "?" not in value for value in row)
