"""A label sheet as a CSV file, which may have been edited in a spreadsheet or by hand."""

import csv
import io
import re
from pathlib import Path

import pandas as pd

from snc_search.corpus.readers.decoding import decode, read_bytes
from snc_search.corpus.readers.formats import read_sheet
from snc_search.errors import InputError
from snc_search.files import frame_csv, write_atomically

COLUMNS = ["id", "text", "keyphrases", "labelled_by", "ref"]
_HEADER = re.compile(rf"^{COLUMNS[0]}([,;\t])" + r"\1".join(COLUMNS[1:]) + r"(?=\1|\r?$)", re.MULTILINE)
_REF = re.compile(r"\s*ref-[\da-f]{12}\s*")


def save_sheet(sheet: pd.DataFrame, path: Path) -> None:
    write_atomically(path, frame_csv(sheet))


def load_sheet(path: Path) -> pd.DataFrame:
    sheet = read_sheet(path, COLUMNS)
    if "keyphrases" not in sheet or not {"id", "ref"} & set(sheet):
        raise InputError(f"{path} needs the columns id and keyphrases, but has: {', '.join(sheet)}.")
    if path.suffix.lower() == ".csv" and (rows := _rows_as_typed(decode(read_bytes(path)), len(sheet.columns))):
        sheet = pd.DataFrame(rows, columns=sheet.columns, dtype=object)
    return sheet.map(lambda cell: re.sub(r"^'(?=\s*[=+@-])", "", cell))  # the guard against formulas


def _rows_as_typed(text: str, width: int) -> list[list[str]]:
    """In a sheet that `label` laid out, a surplus separator was typed between keyphrases, and not in the text."""
    header = _HEADER.search(text)
    if not header:
        return []
    _, *rows = csv.reader(io.StringIO(text[header.start() :], newline=""), delimiter=header[1])
    return [_mended(row, header[1], width) for row in rows if any(map(str.strip, row))]


def _mended(row: list[str], separator: str, width: int) -> list[str]:
    row = row + [""] * (len(COLUMNS) - len(row))
    ref = next((place for place in range(3, len(row)) if _REF.fullmatch(row[place])), len(COLUMNS) - 1)
    typed, who, after = row[2:ref], "", row[ref:]
    if len(typed) > 1 and not typed[-1].startswith(" "):  # with a space, it is the last of "a, b, c"
        who = typed.pop()
    after += [""] * (width - 4 - len(after))
    typed += after[width - 4 :]  # typed at the end of the line
    return [*row[:2], separator.join(filter(str.strip, typed)), who, after[0].strip(), *after[1 : width - 4]]
