"""Tables from JSON, JSON Lines, Parquet and DataFrames."""

import io
import json
import re
from typing import Any

import pandas as pd

from snc_search.corpus.readers.decoding import check_size
from snc_search.corpus.readers.table import Table, cell, from_inverted_index
from snc_search.errors import InputError

_GAP = re.compile(r"[\s,]*")


def data_frame(frame: pd.DataFrame, format: str = "DataFrame") -> Table:
    frame = frame.reset_index() if frame.index.name and frame.index.name not in frame else frame
    columns: dict[str, list[Any]] = {}
    for name, values in frame.items():
        name = str(name)
        while name in columns:
            name += "'"
        columns[name] = [cell(value) for value in values.tolist()]
    return Table(format, columns)


def parquet(content: bytes) -> Table:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(io.BytesIO(content))
        check_size(sum(file.metadata.row_group(i).total_byte_size for i in range(file.num_row_groups)))
        return data_frame(file.read().to_pandas(), "Parquet")
    except (ArrowException, OSError) as error:
        raise InputError(f"It is not a Parquet file that can be read: {error}") from None


def json_values(text: str) -> Table:
    """One JSON value, or several in a row."""
    decoder, values, place = json.JSONDecoder(strict=False), [], 0
    try:
        while (place := _GAP.match(text, place).end()) < len(text):  # type: ignore[union-attr]
            value, place = decoder.raw_decode(text, place)
            values.append(value)
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not valid JSON: {error}.") from None
    items = _items(values[0]) if len(values) == 1 else values
    return Table.of_records("JSON" if len(values) == 1 else "JSON Lines", map(_record, items))


def _items(value: Any) -> list[Any]:
    """The records of a list, of an object that wraps one, or of an object of columns or of records by id."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    parts = list(value.values())
    wrapped = [part for part in parts if isinstance(part, list) and part and isinstance(part[0], dict)]
    if wrapped and not {"text", "abstract", "title"} & value.keys():
        return max(wrapped, key=len)
    if parts and all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if parts and all(isinstance(part, dict) for part in parts):
        if len(parts[0]) > len(parts) or all(key.isdigit() for key in parts[0]):
            return [{name: column.get(row) for name, column in value.items()} for row in parts[0]]
        return [{"id": key} | record for key, record in value.items()]
    return [value]


def _record(item: Any) -> dict[str, Any]:
    if not isinstance(item, dict):
        return {"text": item}
    index = item.get("abstract_inverted_index")
    return item | {"abstract": from_inverted_index(index)} if isinstance(index, dict) else item
