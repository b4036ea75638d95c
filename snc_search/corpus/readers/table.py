"""What every reader returns."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self

from snc_search.corpus import limits

Cell = str | list[str]


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of cells, which are text or lists of text, under the names that the file gave them.

    Attributes:
        noted: How often each irregularity was met.
        broken: The id and title of each record that could not be read.
        is_one_document: It is a whole file of text.
    """

    format: str
    columns: dict[str, list[Any]]
    noted: Counter[str] = field(default_factory=Counter)
    broken: list[tuple[str, str]] = field(default_factory=list)
    is_one_document: bool = False

    @classmethod
    def of_records(cls, format: str, records: Iterable[Mapping[str, Cell]]) -> Self:
        rows: list[Mapping[str, Cell]] = []
        names: dict[str, Cell] = {}
        for record in limits.limited(records):
            rows.append(record)
            names.update(record)
            limits.check_cells(len(rows) * len(names))
        return cls(format, {name: [row.get(name, "") for row in rows] for name in names})

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), []))


@lru_cache(maxsize=2_000)
def plain_name(name: str) -> str:
    """A column's name whatever its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", " ", name).strip().lower() or name.strip()


def unused_name(name: str, taken: Collection[str]) -> str:
    """The first few repeats of a name keep its plain form, and so its role."""
    primed = (name + "'" * count for count in range(10))
    return next((each for each in primed if each not in taken), f"{name} ({len(taken) + 1})")


def from_inverted_index(index: Mapping[str, list[int]]) -> str:
    """OpenAlex stores an abstract as each word's places."""
    return " ".join(
        word for _, word in sorted((int(place), word) for word, places in index.items() for place in places)
    )
