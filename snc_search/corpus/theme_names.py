"""The names that a user gives to themes."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from snc_search.corpus.readers.formats import read_sheet
from snc_search.corpus.readers.table import plain_name
from snc_search.corpus.thesaurus import as_written
from snc_search.errors import InputError

type Names = str | Path | Mapping[Any, str] | pd.DataFrame | None
THEME_COLUMNS = ("community", "theme", "cluster", "number")


@dataclass(frozen=True)
class GivenName:
    """`theme` is its number, its name or one of its phrases. `phrases` come from a copy of communities.csv."""

    theme: str
    name: str
    phrases: tuple[str, ...] = ()


def read_names(source: Any) -> list[GivenName]:
    if source is None:
        return []
    if isinstance(source, Mapping | pd.Series):
        return [GivenName(as_written(theme), as_written(name)) for theme, name in source.items()]
    if isinstance(source, str | PathLike):
        sheet, origin = read_sheet(Path(source), [*THEME_COLUMNS, "name", "phrases"]), source
    elif isinstance(source, pd.DataFrame):
        sheet, origin = source, "The DataFrame"
    else:
        raise InputError(f"names takes a file, a dict or a DataFrame, not {type(source).__name__}.")
    columns = {plain_name(str(label)): list(map(as_written, cells)) for label, cells in sheet.items()}
    themes = next((columns[each] for each in THEME_COLUMNS if each in columns), None)
    if themes is None or "name" not in columns:
        raise InputError(f"{origin}: Names need a header with the columns `community` and `name`.")
    rows = zip(themes, columns["name"], columns.get("phrases", [""] * len(themes)), strict=True)
    return [GivenName(theme, name, tuple(filter(None, phrases.split("; ")))) for theme, name, phrases in rows if theme]
