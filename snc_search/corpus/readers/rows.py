"""A table from the rows of a CSV file or a spreadsheet, with titles, gaps and ragged rows."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from snc_search.corpus import limits
from snc_search.corpus.readers.databases import ALIASES, GENERAL_NAMES, known_names
from snc_search.corpus.readers.headers import (
    Rows,
    filled_width,
    further_header_rows,
    header_row,
    is_data,
    is_filled,
    opening_rows,
)
from snc_search.corpus.readers.table import Table, plain_name, unused_name

NARROW_TABLE = 8
TITLE_ROWS = 3


def table_of_rows(format: str, rows: Iterable[list[str]], chosen: Iterable[str], separator: str | None = None) -> Table:
    """`separator` is that of a text file, where one typed in a cell splits it."""
    rows = filter(is_filled, rows)
    opening = opening_rows(rows)
    if not opening:
        return Table(format, {})
    if has_a_field_a_row(opening, chosen):
        return Table.of_records(f"{format} with a field a row", _records_by_field(chain(opening, rows)))
    above = header_row(opening, chosen)
    header, below = opening[above], opening[above + 1 :]
    if not known_names(header, chosen) and is_data(header, below):
        header, below = [""] * len(header), opening[above:]
    skipped = further_header_rows(header, below)
    noted = Counter({"rows above the header": above, "repeated headers": skipped})
    body, cells, width = [], 0, filled_width(header)
    for row in chain(below[skipped:], rows):
        if row == header:
            noted["repeated headers"] += 1
            continue
        body.append(row)
        cells += max(len(row), width)
        limits.check_records(len(body))
        limits.check_cells(cells)
    widest = max(map(filled_width, body), default=0)
    if separator and widest > len(header):
        header = header[: width or len(header)]
        noted["rows with surplus fields"] += _mend_surplus(header, body, separator)
    else:
        header = header + [""] * (widest - len(header))
    return Table(format, _columns(header, body), noted)


def has_a_field_a_row(opening: Rows, chosen: Iterable[str]) -> bool:
    """Embase can put the names of fields down the first column, and their values beside them."""
    labels = [plain_name(label) for label, *values in map(_filled_cells, opening) if values]
    if not set(labels) & set(ALIASES["title"] + ALIASES["text"]):
        return False
    if any(known_names(row, chosen) > 1 for row in opening[:TITLE_ROWS]):  # then that is a header
        return False
    known = [label for label in labels if label in GENERAL_NAMES]
    fewest = 3 if len(known) == len(set(known)) else 2
    return len(set(known)) >= fewest and len(known) * 10 >= len(opening)


def _records_by_field(rows: Iterable[list[str]]) -> Iterator[dict[str, str]]:
    """A record starts wherever the first known name comes again."""
    record: dict[str, str] = {}
    first = ""
    for label, *values in map(_filled_cells, rows):
        name = plain_name(label)
        if name == first:
            yield record
            record = {}
        if not first and name in GENERAL_NAMES:
            first = name
        if first:
            record[name] = "\n".join(filter(None, [record.get(name), *values]))
    yield record


def _filled_cells(row: list[str]) -> list[str]:
    return [value for value in row if value.strip()]


def _columns(header: list[str], body: Rows) -> dict[str, list[str]]:
    used = {place for place, name in enumerate(header) if name.strip()}
    if len(used) < len(header):
        used.update(place for row in body for place, value in enumerate(row[: len(header)]) if value)
    limits.check_cells(len(used) * len(body))
    columns: dict[str, list[str]] = {}
    for place in sorted(used):
        name = unused_name(header[place].strip() or f"column {place + 1}", columns)
        columns[name] = [row[place] if place < len(row) else "" for row in body]
    return columns


def _mend_surplus(header: list[str], body: Rows, separator: str) -> int:
    """Put surplus fields back into the cell that they were split from, if that can be told. Count such rows."""
    width, home = len(header), _home_of_surplus(header)
    regular = next((row[:width] for row in body if filled_width(row) == width), [])

    def fit(row: list[str]) -> int:
        return sum(value.isdigit() == usual.isdigit() for value, usual in zip(row, regular, strict=False))

    too_wide = [row for row in body if filled_width(row) > width]
    if home is not None:
        for row in too_wide:
            end = home + filled_width(row) - width + 1
            folded = [*row[:home], f"{separator} ".join(row[home:end]), *row[end:]]
            row[:] = max(folded, row, key=fit)
    return len(too_wide)


def _home_of_surplus(header: list[str]) -> int | None:
    """In a table typed by hand, surplus fields come from unquoted separators in its keywords or its text."""
    names = list(map(plain_name, header))
    if len(names) == 1 or names[-1] in ALIASES["keywords"] + ALIASES["text"]:
        return len(names) - 1
    if len(names) > NARROW_TABLE:
        return None
    return next((place for place, name in enumerate(names) if name in ALIASES["text"]), None)
