"""A table of texts to relate, two to a row."""

import re
from pathlib import Path

from snc_search.corpus.readers.formats import read_sheet
from snc_search.corpus.readers.table import plain_name
from snc_search.errors import InputError

_TEXT_COLUMN = re.compile(
    r"(?:[abxy]|first|second|left|right|one|other|source|target|relatum)(?: (?:text|word|term|phrase|sentence))?"
    r"|(?:text|word|term|phrase|sentence|sent|question|concept|item|column|[stwq]) ?[12ab]?"
)


def read_pairs(path: str | Path) -> list[tuple[str, str]]:
    """The two columns that are named as texts, or else the first two."""
    sheet = read_sheet(Path(path), [])
    if sheet.shape[1] < 2:
        raise InputError(f"{path} needs two columns of texts.")
    named = [name for name in sheet if _TEXT_COLUMN.fullmatch(plain_name(name))]
    if not named:
        first = ",".join(sheet.columns[:2])
        raise InputError(f"Is {first!r} a header or a pair? Give {path} the header a,b so that no pair is lost.")
    return list((sheet[named] if len(named) == 2 else sheet.iloc[:, :2]).itertuples(index=False, name=None))
