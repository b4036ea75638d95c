"""DataFrames and Parquet files."""

import io

import pandas as pd

from snc_search.corpus import limits
from snc_search.corpus.readers.nested_values import as_text, flat_record
from snc_search.corpus.readers.table import Table, unused_name
from snc_search.errors import InputError


def read_dataframe(frame: pd.DataFrame) -> Table:
    """Its index identifies the documents if no column does, so that results can be joined back."""
    table = _table_of(frame, "DataFrame")
    if _has_default_index(frame):
        table.columns["DataFrame row"] = list(map(str, frame.index))
    return table


def read_parquet(content: bytes) -> Table:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(io.BytesIO(content))
        limits.check_records(file.metadata.num_rows)
        limits.check_cells(file.metadata.num_rows * file.metadata.num_columns)
        batches, size = [], 0
        for batch in file.iter_batches(100):  # the stated size counts a repeated text once
            batches.append(batch)
            size += batch.nbytes
            limits.check_bytes(size)
        return _table_of(pyarrow.Table.from_batches(batches, file.schema_arrow).to_pandas(), "Parquet")
    except InputError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"It is not a Parquet file that can be read: {error}") from None


def _table_of(frame: pd.DataFrame, format: str) -> Table:
    limits.check_records(len(frame))
    limits.check_cells(frame.size)
    values: dict[str, list[object]] = {}
    for name, column in frame.items():
        values[unused_name(str(name), values)] = column.tolist()
    for level, name in enumerate(frame.index.names):
        if name is not None:
            values.setdefault(str(name), frame.index.get_level_values(level).tolist())
    if not _has_default_index(frame):
        values["DataFrame index"] = [str(each) if isinstance(each, tuple) else as_text(each) for each in frame.index]
    rows = zip(*values.values(), strict=True)
    return Table.of_records(format, (flat_record(dict(zip(values, row, strict=True))) for row in rows))


def _has_default_index(frame: pd.DataFrame) -> bool:
    return frame.index.name is None and frame.index.equals(pd.RangeIndex(len(frame)))
