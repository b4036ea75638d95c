"""What every reader returns."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of cells, which are text or lists of text, under the names that the file gave them.

    Attributes:
        noted: How often each irregularity was met.
    """

    format: str
    columns: dict[str, list[Any]]
    noted: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of_records(cls, format: str, records: Iterable[Mapping[Any, Any]]) -> Self:
        records = list(records)
        names = dict.fromkeys(name for record in records for name in record)
        return cls(format, {str(name): [cell(record.get(name)) for record in records] for name in names})

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), []))


def plain_name(name: str) -> str:
    """A column's name whatever its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", " ", name).strip().lower() or name.strip()


def cell(value: Any) -> str | list[str]:
    """A value from a spreadsheet, JSON or a DataFrame as it would be in a CSV file."""
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        return str(value.get("display_name", ""))
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return [str(cell(each)) for each in (sorted(value, key=str) if isinstance(value, set) else value)]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if str(value) in ("None", "nan", "<NA>", "NaT") else str(value)


def from_inverted_index(index: Mapping[str, list[int]]) -> str:
    """OpenAlex stores an abstract as each word's places."""
    return " ".join(
        word for _, word in sorted((int(place), word) for word, places in index.items() for place in places)
    )
