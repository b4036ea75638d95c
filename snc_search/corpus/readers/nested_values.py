"""Values from JSON, Python and spreadsheets, however nested, as the cells of a flat table."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from numbers import Number
from typing import Any

from snc_search.corpus import limits
from snc_search.corpus.readers.databases import GENERAL_NAMES
from snc_search.corpus.readers.table import Cell, from_inverted_index, plain_name

# Keys under which an object gives what it stands for, the most telling first.
NAME_KEYS = ["display name", "fullname", "full name", "name", "literal", "author", "keyword", "keyphrase", "phrase"]
NAME_KEYS += ["term", "text", "value", "$", "rendered", "content", "title", "tag", "label", "word", "date time", "raw"]
PERSON_KEYS = [("family", "given"), ("lastname", "firstname"), ("last name", "first name"), ("last", "first")]
BOOKKEEPING_KEYS = {"id", "url", "uri", "type", "lang", "language", "source", "scheme"}
FEW_NUMBERS = 5


def flat_record(record: Mapping[Any, Any], prefix: str = "", depth: int = 0) -> dict[str, Cell]:
    """An object under an unknown name is spread over columns such as `journal_info.title`."""
    limits.check_nesting(depth)
    cells: dict[str, Cell] = {}
    for key, value in record.items():
        name = f"{prefix}{key}"
        if isinstance(value, str):
            cells[name] = value
        elif not isinstance(value, Mapping):
            cells[name] = as_cell(value, depth + 1)
        elif plain_name(name) == "abstract inverted index":
            with suppress(TypeError, ValueError, OverflowError):
                cells[name] = from_inverted_index(value)
        elif plain_name(name) in GENERAL_NAMES or (len(value) > FEW_NUMBERS and _is_scores(value)):
            cells[name] = as_cell(value, depth + 1)
        else:
            cells |= flat_record(value, f"{name}.", depth + 1)
    return cells


def as_cell(value: Any, depth: int = 0) -> Cell:
    """Text or a list of texts. A missing value is empty."""
    if isinstance(value, str):
        return value
    limits.check_nesting(depth)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Mapping):
        return _object_as_cell(value, depth + 1)
    if isinstance(value, Iterable) and getattr(value, "ndim", None) != 0:
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return _texts_of(map(_without_score, items), depth + 1)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if str(value) in ("None", "nan", "<NA>", "NaT") else str(value)


def as_text(value: Any) -> str:
    cell = as_cell(value)
    return cell if isinstance(cell, str) else " ".join(cell)


def _object_as_cell(value: Mapping[Any, Any], depth: int) -> Cell:
    parts = {plain_name(str(key)): part for key, part in value.items()}
    if "date parts" in parts:  # CSL: [[2015, 3, 2]]
        return "-".join(number.zfill(2) for number in _texts_of([parts["date parts"]], depth)[:3])
    for family, given in PERSON_KEYS:
        if family in parts:
            return ", ".join(_texts_of([parts[family], parts.get(given)], depth))
    if _is_scores(value) and not parts.keys() <= {"year", "month", "day"}:
        return list(map(str, value))
    for key in NAME_KEYS:
        if key in parts:
            return as_cell(parts[key], depth)
    if "year" in parts:
        return "-".join(_texts_of(map(parts.get, ("year", "month", "day")), depth))
    told = (part for key, part in parts.items() if key not in BOOKKEEPING_KEYS and not isinstance(part, Number))
    return _texts_of(told, depth)


def _is_scores(value: Mapping[Any, Any]) -> bool:
    """As in {"shade": 0.7, "trees": 0.4}."""
    return all(isinstance(part, Number) for part in value.values())


def _without_score(item: Any) -> Any:
    """Keyword extractors return pairs such as ("shade", 0.7)."""
    is_pair = isinstance(item, list | tuple) and len(item) == 2
    return item[0] if is_pair and isinstance(item[0], str) and isinstance(item[1], Number) else item


def _texts_of(items: Iterable[Any], depth: int) -> list[str]:
    texts: list[str] = []
    for item in items:
        cell = as_cell(item, depth)
        texts += [cell] if isinstance(cell, str) else cell
    return list(filter(None, texts))
