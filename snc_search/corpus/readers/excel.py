"""Workbooks: xlsx, xls, xlsb and ods."""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any
from zipfile import ZipFile

from snc_search.corpus import limits
from snc_search.corpus.readers.csv_text import header_fit
from snc_search.corpus.readers.headers import OPENING_ROWS, filled_width, opening_rows
from snc_search.corpus.readers.nested_values import as_text
from snc_search.corpus.readers.rows import table_of_rows
from snc_search.corpus.readers.table import Table, plain_name
from snc_search.errors import InputError, unknown

CELLS_AT_ONCE = 3_000_000  # about 100 MB in calamine
Sheets = dict[str, Callable[[], Iterable[Iterable[Any]]]]


def read_workbook(content: bytes, chosen: Iterable[str], sheet: str | None = None) -> Table:
    """The sheet with this name, or else the one that looks most like a table of texts."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and merged cells, which we do not read
            sheets = _streamed_sheets(content) if _spans_too_much(content) else _loaded_sheets(content)
            sheets = {name: values for name, values in sheets.items() if next(_rows(values()), None)}
            name = _sheet_to_read(sheets, chosen, sheet)
            table = table_of_rows("Excel", _rows(sheets[name]()) if sheets else [], chosen)
    except InputError:
        raise
    except Exception as error:  # a damaged archive fails in many ways, and only when its rows are read
        raise InputError(f"It is not a spreadsheet that can be read ({error}). Save it again, or as CSV.") from None
    table.noted[f"sheets besides {name!r}, not read"] += len(sheets.keys() - {name})
    return table


def _loaded_sheets(content: bytes) -> Sheets:
    """Quick, but calamine holds every cell between the first and the last, filled or not."""
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = {name: book.get_sheet_by_name(name) for name in book.sheet_names}
    return {name: sheet.iter_rows for name, sheet in sheets.items() if sheet.height}


def _streamed_sheets(content: bytes) -> Sheets:
    from openpyxl import load_workbook

    sheets = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
    for sheet in sheets:
        sheet.reset_dimensions()
    return {sheet.title: partial(sheet.iter_rows, values_only=True) for sheet in sheets}


def _spans_too_much(content: bytes) -> bool:
    """Whether a sheet of an xlsx file has a cell very far from its first. Its stated dimensions may be wrong."""
    if not content.startswith(b"PK"):
        return False
    from openpyxl.utils import column_index_from_string

    archive = ZipFile(io.BytesIO(content))
    for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
        height, width, block = 0, 0, b""
        with archive.open(name) as sheet:
            while more := sheet.read(1_000_000):
                block = block[-20:] + more  # a cell's address may straddle two blocks
                if places := re.findall(rb' r="([A-Z]{1,3})(\d+)"', block):
                    height = max(height, int(places[-1][1]))
                    width = max(width, *(column_index_from_string(each.decode()) for each in dict(places)))
                if height * width > CELLS_AT_ONCE or height > limits.DOCUMENTS:
                    return True
    return False


def _rows(values: Iterable[Iterable[Any]]) -> Iterator[list[str]]:
    """The filled rows, without their empty ends. The opening ones are equally long, as in a CSV file."""
    texts = (list(map(as_text, row)) for row in values)
    rows = (row[:width] for row in texts if (width := filled_width(row)))
    opening = list(islice(rows, OPENING_ROWS))
    widest = max(map(len, opening), default=0)
    yield from (row + [""] * (widest - len(row)) for row in opening)
    yield from rows


def _sheet_to_read(sheets: Sheets, chosen: Iterable[str], wanted: str | None) -> str:
    if wanted:
        names = {plain_name(name): name for name in sheets}
        if plain_name(wanted) not in names:
            raise unknown("sheet", wanted, sheets)
        return names[plain_name(wanted)]
    known = {name: header_fit(opening_rows(_rows(values())), chosen).known_names for name, values in sheets.items()}
    best = [name for name in sheets if known[name] == max(known.values())]
    if len(best) == 1:
        return best[0]
    if best and known[best[0]]:
        raise InputError(f"The sheets {', '.join(map(repr, best))} look alike. Keep one, or choose it with --sheet.")
    return max(best, key=lambda name: sum(1 for _ in limits.limited(_rows(sheets[name]()))), default="")
