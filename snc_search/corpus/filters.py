"""Keeping the records of some years or document types, or those with keywords."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, Self

from snc_search.corpus.cleaning.document_types import type_keys, type_names
from snc_search.corpus.cleaning.record import Record
from snc_search.corpus.corpus import Dropped
from snc_search.corpus.options import ReadOptions
from snc_search.errors import InputError, unknown

EARLIEST, LATEST = 0, 9999
MOST_TYPES_LISTED = 40


@dataclass(frozen=True)
class Filters:
    """What a record must have to stay. `years` are the first and the last."""

    years: tuple[int, int] | None = None
    types: tuple[str, ...] = ()
    needs_keywords: bool = False

    @classmethod
    def of(cls, options: ReadOptions) -> Self:
        years = None if options.years is None else _year_range(options.years)
        return cls(years, () if options.types is None else _listed_types(options.types), options.from_keywords)

    @property
    def description(self) -> str:
        parts = []
        if self.years:
            parts.append(self._span())
        if self.types:
            parts.append(f"document type {' or '.join(self.types)}")
        if self.needs_keywords:
            parts.append("with keywords")
        return "; ".join(parts)

    def keeps_year(self, year: int | None) -> bool:
        return not self.years or (year is not None and self.years[0] <= year <= self.years[1])

    def keeps_type(self, written: str) -> bool:
        return not self.types or any(type_keys(wanted) <= type_keys(written) for wanted in self.types)

    def check(self, records: list[Record]) -> None:
        """Refuse a filter that these records cannot meet."""
        if self.needs_keywords and not any(each.keyphrases for each in records):
            raise InputError(
                "--from-keywords needs keywords, and no record has any. "
                "Export them with author keywords, or name their column with --keywords."
            )
        if self.years and not any(each.year for each in records):
            raise InputError("--years needs years, and no record has one. Name their column with --year.")
        if not self.types:
            return
        present = Counter(each.type for each in records if each.type)
        if not present:
            raise InputError("--types needs document types, and no record has one. Export them with that field.")
        for wanted in self.types:
            if not any(type_keys(wanted) <= type_keys(written) for written in present):
                names = dict.fromkeys(name for written, _ in present.most_common() for name in type_names(written))
                raise unknown("document type", wanted, list(names)[:MOST_TYPES_LISTED])

    def apply(self, records: list[Record]) -> tuple[list[Record], list[Dropped]]:
        reasons = [(record, self._reason_to_drop(record)) for record in records]
        kept = [record for record, reason in reasons if not reason]
        if not kept:
            years = sorted(each.year for each in records if each.year)
            known = f" The records are from {years[0]} to {years[-1]}." if self.years and years else ""
            raise InputError(f"No record is left by the filters ({self.description}).{known}")
        return kept, [record.dropped(reason) for record, reason in reasons if reason]

    def _reason_to_drop(self, record: Record) -> str:
        if not self.keeps_year(record.year):
            return "outside the years" if record.year else "no year"
        if not self.keeps_type(record.type):
            return "another document type" if record.type else "no document type"
        return "no keywords" if self.needs_keywords and not record.keyphrases else ""

    def _span(self) -> str:
        first, last = self.years or (EARLIEST, LATEST)
        if first == last:
            return f"year {first}"
        if first == EARLIEST:
            return f"years up to {last}"
        return f"years from {first}" if last == LATEST else f"years {first} to {last}"


def _year_range(years: Any) -> tuple[int, int]:
    written = str(years)
    if isinstance(years, tuple | list) and len(years) == 2:
        written = "-".join("" if year is None else str(year) for year in years)
    found = re.fullmatch(r"(\d{4})?(?:([-–—:]|to|\.\.)(\d{4})?)?", "".join(written.split()))
    if not found or not (found[1] or found[3]):
        raise InputError(f"--years takes 2010-2024, 2010-, -2015 or 2020, not {years!r}.")
    first = int(found[1] or EARLIEST)
    last = int(found[3] or LATEST) if found[2] else first
    if first > last:
        raise InputError(f"--years takes the earlier year first: {last}-{first}.")
    return first, last


def _listed_types(types: Any) -> tuple[str, ...]:
    parts = re.split("[,;]", types) if isinstance(types, str) else types
    is_list = isinstance(parts, list | tuple | set) and all(isinstance(part, str) for part in parts)
    if not is_list or not any(map(type_keys, parts)):
        raise InputError(f"--types takes document types, such as Article,Review, not {types!r}.")
    return tuple(part.strip() for part in parts if type_keys(part))
