"""A user's thesaurus and stop phrases, as rules."""

import re
from collections.abc import Collection, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from snc_search.corpus.corpus import Rules
from snc_search.corpus.readers.decoding import decode, read_bytes
from snc_search.corpus.readers.formats import errors_prefixed, read_sheet
from snc_search.corpus.readers.nested_values import as_text
from snc_search.corpus.readers.table import plain_name
from snc_search.errors import InputError

type Thesaurus = str | Path | Mapping[str, str] | pd.DataFrame | None
StopPhrases = str | Path | Collection[str] | None
COLUMNS = ["label", "replace by"]


def read_rules(thesaurus: Thesaurus, stop_phrases: StopPhrases) -> Rules:
    """Pairs of a phrase and its replacement, which is empty to drop it. The first rule for a phrase holds."""
    pairs = [*((phrase, "") for phrase in read_phrases(stop_phrases)), *_replacements(thesaurus)]
    rules = ((as_written(phrase), as_written(other)) for phrase, other in pairs)
    return tuple((phrase, other) for phrase, other in rules if phrase and phrase != other)


def as_written(cell: Any) -> str:
    """Without the apostrophe that keeps a cell of our own tables from being a formula."""
    return re.sub("^'(?=[=+@-])", "", " ".join(as_text(cell).split()))


def read_phrases(source: StopPhrases) -> list[str]:
    return list(filter(None, map(as_written, _listed(source))))


def _listed(source: Any) -> list[str]:
    if source is None:
        return []
    if isinstance(source, str | PathLike):
        with errors_prefixed(source):
            return [line.strip().strip('",;') for line in decode(read_bytes(Path(source))).split("\n")]
    if isinstance(source, pd.DataFrame) and source.shape[1] == 1:
        source = source.iloc[:, 0]
    if not isinstance(source, Iterable) or isinstance(source, pd.DataFrame | bytes):
        raise InputError(
            f"stop_phrases, like other phrases, takes a file, a list or one column, not this {type(source).__name__}."
        )
    return sorted(map(as_text, source))


def _replacements(source: Any) -> Iterable[tuple[Any, Any]]:
    if source is None:
        return []
    if isinstance(source, Mapping | pd.Series):
        return source.items()
    if isinstance(source, str | PathLike):
        sheet, name = read_sheet(Path(source), COLUMNS), source
    elif isinstance(source, pd.DataFrame):
        sheet, name = source, "The DataFrame"
    else:
        raise InputError(f"thesaurus takes a file, a dict or a DataFrame, not {type(source).__name__}.")
    columns = {plain_name(str(label)): cells for label, cells in sheet.items()}
    if not columns.keys() >= set(COLUMNS):
        raise InputError(f"{name}: A thesaurus needs a header with the columns `label` and `replace by`.")
    return zip(columns["label"], columns["replace by"], strict=True)
