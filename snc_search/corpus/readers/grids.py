"""Tables from rows of cells: CSV and spreadsheets, with titles, gaps and ragged rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from zipfile import BadZipFile, ZipFile

from snc_search.corpus.readers.columns import KNOWLEDGE, recognised
from snc_search.corpus.readers.decoding import check_size
from snc_search.corpus.readers.headers import OPENING_ROWS, TEXT_NAMES, Rows, filled_width, header_row, is_data
from snc_search.corpus.readers.table import Table, cell, plain_name
from snc_search.errors import InputError, unknown

SEPARATORS = {",": "CSV", ";": "CSV with semicolons", "\t": "tab-separated", "|": "CSV with bars"}
NARROW_TABLE = 8

csv.field_size_limit(2**31 - 1)


def delimited(text: str, separator: str | None, chosen: Iterable[str]) -> Table:
    separator = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";"}.get(separator or "", separator)
    separator = separator or max(SEPARATORS, key=lambda each: _fit(_opening(text, each), chosen))
    if len(separator) != 1 or separator in '"\n\r':
        raise InputError(f"--separator takes one character, or `tab`, not {separator!r}.")
    return _table(SEPARATORS.get(separator, "CSV"), list(_rows(text, separator)), chosen, separator)


def has_known_header(text: str, chosen: Iterable[str], fewest: int) -> bool:
    """Whether text of unknown kind is a table. One known word on a later line may be just a heading."""
    openings = [_opening(text, separator) for separator in SEPARATORS]
    if openings[0] and (len(openings[0][0]) == 1 and plain_name(openings[0][0][0]) == "text"):
        return True
    return any(
        known >= fewest and width > 1 and agreement > 0.8
        for known, agreement, width in (_fit(rows, chosen) for rows in openings)
    )


def spreadsheet(content: bytes, chosen: Iterable[str], sheet: str | None = None) -> Table:
    """The sheet with this name, or else the one that looks most like a table of texts."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if content.startswith(b"PK"):
            check_size(sum(member.file_size for member in ZipFile(io.BytesIO(content)).infolist()))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
    except (CalamineError, BadZipFile) as error:
        raise InputError(f"It is not a spreadsheet that can be read ({error}). Unpack it, or save it as CSV.") from None
    grids = {name: [[str(cell(value)) for value in row] for row in rows] for name, rows in sheets.items() if rows}
    table = _table("Excel", grids.get(name := _sheet_to_read(grids, chosen, sheet), []), chosen)
    table.noted[f"sheets besides {name!r}, not read"] += len(grids.keys() - {name})
    return table


def _sheet_to_read(grids: dict[str, Rows], chosen: Iterable[str], wanted: str | None) -> str:
    if wanted:
        names = {plain_name(name): name for name in grids}
        if plain_name(wanted) not in names:
            raise unknown("sheet", wanted, grids)
        return names[plain_name(wanted)]
    known = {name: _fit(_filled(rows), chosen)[0] for name, rows in grids.items()}
    best = [name for name in grids if known[name] == max(known.values())]
    if len(best) > 1 and known[best[0]]:
        raise InputError(f"The sheets {', '.join(map(repr, best))} look alike. Keep one, or choose it with --sheet.")
    return max(best, key=lambda name: len(grids[name]), default="")


def _opening(text: str, separator: str) -> Rows:
    return _filled(csv.reader(io.StringIO(text[:500_000]), delimiter=separator, skipinitialspace=True))


def _filled(rows: Iterable[list[str]]) -> Rows:
    return list(islice((row for row in rows if any(map(str.strip, row))), OPENING_ROWS))


def _fit(rows: Rows, chosen: Iterable[str]) -> tuple[int, float, int]:
    """Known names in the header, the share of rows as wide as it, and that width."""
    if not rows:
        return 0, 0, 0
    header, *body = rows[header_row(rows, chosen) :]
    alike = sum(filled_width(header) <= len(row) <= len(header) + 1 for row in body) / len(body) if body else 1
    return recognised(header, chosen), alike * (len(header) > 1), len(header)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """Read rows, forgiving a stray quotation mark unless it would swallow other rows."""
    lines, first = text.split("\n"), 0
    if (
        separator == "\t"
        and min(tabs := [line.count("\t") for line in lines if line.strip()] or [0]) >= tabs[0] > NARROW_TABLE
    ):
        # Every line is a whole row, so no quotation mark may join two.
        yield from ([_unquoted(value) for value in line.split("\t")] for line in lines)
        return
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


def _unquoted(value: str) -> str:
    return value[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]++|"")*+"', value) else value


def _table(format: str, rows: Rows, chosen: Iterable[str], separator: str = " ") -> Table:
    rows = [row for row in rows if any(map(str.strip, row))]
    if not rows:
        return Table(format, {})
    above = header_row(rows[:OPENING_ROWS], chosen)
    header, body = rows[above], rows[above + 1 :]
    if not recognised(header, chosen) and is_data(header, body):
        header, body = [f"column {place + 1}" for place in range(len(header))], rows[above:]
    # Qualtrics has two more header rows: its questions, and their import codes.
    headers = 2 * any(value.startswith('{"ImportId"') for row in body[1:2] for value in row)
    kept = [row for row in body[headers:] if row != header]
    noted = Counter({"rows above the header": above, "repeated headers": len(body) - len(kept)})

    width = len(header) if all(filled_width(row) <= len(header) for row in kept) else filled_width(header)
    home = _home_of_surplus(header[:width])
    regular = next((row[:width] for row in kept if filled_width(row) == width), [])

    def fit(row: list[str]) -> int:
        return sum(value.isdigit() == usual.isdigit() for value, usual in zip(row, regular, strict=False))

    for row in kept:
        if len(row) > width and (surplus := filled_width(row) - width) > 0:
            noted["rows with surplus fields"] += 1
            if home is not None:
                end = home + surplus + 1
                folded = [*row[:home], f"{separator} ".join(row[home:end]), *row[end:]]
                row[:] = max(folded, row, key=fit)
    columns: dict[str, list[str]] = {}
    for place, name in enumerate(header[:width]):
        name = name.strip() or f"column {place + 1}"
        while name in columns:
            name += "'"
        columns[name] = [row[place] if place < len(row) else "" for row in kept]
    return Table(format, columns, noted)


def _home_of_surplus(header: list[str]) -> int | None:
    """In a table typed by hand, surplus fields come from unquoted separators in its keywords or its text."""
    names = list(map(plain_name, header))
    if len(names) == 1 or names[-1] in KNOWLEDGE["columns"]["keywords"] + TEXT_NAMES:
        return len(names) - 1
    return next((place for place, name in enumerate(names) if name in TEXT_NAMES and len(names) <= NARROW_TABLE), None)
