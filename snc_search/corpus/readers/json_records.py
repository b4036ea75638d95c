"""JSON and JSON Lines, wherever in them the records are."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from snc_search.corpus import limits
from snc_search.corpus.readers.databases import ALIASES, TEXT_NAMES
from snc_search.corpus.readers.nested_values import as_cell, flat_record
from snc_search.corpus.readers.table import Cell, Table, plain_name
from snc_search.errors import InputError

CONTENT_NAMES = {*TEXT_NAMES, *ALIASES["title"], "abstract inverted index", "doi"}
REPLIES = ("replies", "comments", "children")
PROSE_SPACES = 4
_VALUE_START = re.compile(r"[^\s,]")
_UP_TO_PUNCTUATION = re.compile(r'(?:[^"\[\]{},]++|"(?:[^"\\]++|\\.)*+")*+([\[\]{},])', re.DOTALL)


def read_json(text: str) -> Table:
    """One JSON value, or several in a row."""
    _check_first_value(text)
    values = _values(text)
    opening = list(islice(values, 2))
    if len(opening) == 1:
        return table_of_items("JSON", _items_of_document(opening[0]))
    return table_of_items("JSON Lines", _items_of_pages(chain(opening, values)))


def table_of_items(format: str, items: Iterable[Any]) -> Table:
    """Each item is a text or an object."""
    return Table.of_records(format, _with_replies(items))


def _with_replies(items: Iterable[Any], depth: int = 0) -> Iterator[dict[str, Cell]]:
    """Each item as a record, followed by the replies that are nested in it."""
    limits.check_nesting(depth)
    for item in items:
        record = _unwrapped(item) if isinstance(item, dict) else {"text": as_cell(item)}
        replies = _replies(record)
        yield flat_record({key: value for key, value in record.items() if key not in replies} if replies else record)
        for thread in replies.values():
            yield from _with_replies(thread, depth + 1)


def _replies(record: dict[Any, Any]) -> dict[str, list[Any]]:
    lists = {key: _fullest_list({key: record[key]}) for key in REPLIES if isinstance(record.get(key), list | dict)}
    return {key: items for key, items in lists.items() if _are_records(items)}


def _check_first_value(text: str) -> None:
    """Apply the limits before the parser builds it all in memory."""
    lengths: list[int] = []
    place = 0
    while match := _UP_TO_PUNCTUATION.match(text, place):
        place = match.end()
        if match[1] in "[{":
            lengths.append(1)
            limits.check_nesting(len(lengths))
        elif match[1] == "," and lengths:
            lengths[-1] += 1
            limits.check_records(lengths[-1])
        elif len(lengths) > 1:
            lengths.pop()
        else:
            return


def _values(text: str) -> Iterator[Any]:
    decoder, place = json.JSONDecoder(strict=False), 0
    while start := _VALUE_START.search(text, place):
        try:
            value, place = decoder.raw_decode(text, start.start())
        except RecursionError:
            limits.check_nesting(limits.NESTING + 1)
        except ValueError as error:
            raise InputError(f"It is not valid JSON: {error}.") from None
        yield value


def _items_of_document(value: Any) -> Iterable[Any]:
    """The records of a list, of an object that wraps one, or of an object of columns or of records by id."""
    if not isinstance(value, dict):
        return _items_of_pages(value if isinstance(value, list) else [value])
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):  # pandas' orient="split"
        rows = (row for row in value["data"] if isinstance(row, list))
        return (dict(zip(map(str, value["columns"]), row, strict=False)) for row in rows)
    parts = list(value.values())
    if _are_columns(parts):
        return (dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True))
    if len(parts) > 1 and all(isinstance(part, dict) and part.keys() & parts[0].keys() for part in parts):
        if all(map(_has_content, parts)) or not (_has_content(value) or all(map(str.isdigit, parts[0]))):
            return ({"id": key} | record for key, record in value.items())
        return ({name: column.get(row) for name, column in value.items()} for row in parts[0])
    own = _unwrapped(value)
    if any(plain_name(key) in [*ALIASES["text"], "doi"] and isinstance(part, str) for key, part in own.items()):
        return [value]
    if _has_content(own) and _replies(own):
        return [value]
    wrapped = _fullest_list(value)
    if _are_records(wrapped) or (wrapped and not _has_content(own)) or (wrapped and len(parts) == 1):
        return _items_of_pages(wrapped)
    if len(parts) > 1 and all(isinstance(part, str) for part in parts) and not _has_content(value):
        return ({"id": key, "text": text} for key, text in value.items())
    return _items_of_document(parts[0]) if len(parts) == 1 and isinstance(parts[0], dict) else [value]


def _items_of_pages(items: Iterable[Any]) -> Iterator[Any]:
    """An item may be a whole page of an API's results."""
    for item in items:
        is_page = isinstance(item, dict) and not _has_content(_unwrapped(item)) and not _has_prose(item)
        inner = _fullest_list(item) if is_page else item
        if isinstance(inner, list) and _are_records(inner):
            yield from inner
        else:
            yield item


def _are_columns(parts: list[Any]) -> bool:
    return len(parts) > 1 and all(
        isinstance(part, list) and len(part) == len(parts[0]) and not _are_records(part) for part in parts
    )


def _are_records(items: list[Any]) -> bool:
    return any(isinstance(item, dict) and _has_content(_unwrapped(item)) for item in items[:20])


def _has_content(record: dict[Any, Any]) -> bool:
    return any(plain_name(str(key)) in CONTENT_NAMES for key in record)


def _has_prose(record: dict[Any, Any]) -> bool:
    return any(isinstance(value, str) and value.count(" ") >= PROSE_SPACES for value in record.values())


def _unwrapped(record: dict[Any, Any], depth: int = 0) -> dict[Any, Any]:
    """The record inside an envelope, such as Reddit's {"kind": "t3", "data": {"title": ...}}."""
    limits.check_nesting(depth)
    if _has_content(record) or _has_prose(record):
        return record
    for key, value in record.items():
        if isinstance(value, dict) and _has_content(inner := _unwrapped(value, depth + 1)):
            return {name: each for name, each in record.items() if name != key} | inner
    return record


def _fullest_list(wrapper: dict[Any, Any], depth: int = 0) -> list[Any]:
    """The list with the most text, joined by those beside it that hold like records, as "test" does by "train"."""
    limits.check_nesting(depth)
    lists = [each for each in wrapper.values() if isinstance(each, list) and each]
    nested = [_fullest_list(each, depth + 1) for each in wrapper.values() if isinstance(each, dict)]
    best = max(lists + nested, key=lambda items: (_are_records(items), _rough_size(items)), default=[])
    if best and isinstance(best[0], dict) and any(each is best for each in lists):
        return [
            item for each in lists if isinstance(each[0], dict) and each[0].keys() == best[0].keys() for item in each
        ]
    return best


def _rough_size(items: list[Any]) -> int:
    return len(items) * len(" ".join(as_cell(items[:3])))
