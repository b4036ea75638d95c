"""Authors, dates, DOIs and counts of citations in one form, whichever way a database wrote them."""

import ast
import json
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from urllib.parse import unquote

from snc_search.corpus.readers.authors import author_lists
from snc_search.corpus.readers.columns import named_roles
from snc_search.corpus.readers.databases import KNOWLEDGE, databases_of, plain_names
from snc_search.corpus.readers.dates import fullest_date, with_numeric_dates_read
from snc_search.corpus.readers.nested_values import as_cell, as_text
from snc_search.corpus.readers.table import Cell, Table, unused_name

# Only where a link or a note is plain about it: a publisher's address may have anything after the DOI.
_FOUND_ELSEWHERE = {
    "doi": re.compile(r"(?im)(?:^(?:doi: ?)?|doi\.org/)(10\.\d{4,9}/\S{1,200})(?: \[doi\]|\s*$)"),
    "citations": re.compile(r"(?i)\b(?:cited by|times cited)(?: \(since \d+\)| in [a-z ]{1,50})?:?(?:\s|&nbsp;)*(\d+)"),
}
_LONGEST_LITERAL = 100_000


def with_standard_metadata(table: Table, chosen: dict[str, str]) -> Table:
    """Authors become lists, the year becomes the fullest ISO date, and missing DOIs and counts are filled in."""
    if not len(table):
        return table
    roles = named_roles(table, databases_of(table), chosen)
    names, columns = plain_names(table), dict(table.columns)
    fallbacks = {
        part: [name for alias in aliases for name in names.get(alias, [])]
        for part, aliases in KNOWLEDGE["fallbacks"].items()
    }

    def rows(wanted: list[str]) -> list[tuple[str, ...]]:
        return list(zip(*(map(as_text, table.columns[name]) for name in wanted), strict=True)) or [()] * len(table)

    for name in roles["keywords"]:
        columns[name] = list(map(_parsed, columns[name]))
    for name in roles["authors"]:
        columns[name] = author_lists(list(map(_parsed, columns[name])))
    for name in roles["type"]:
        columns[name] = ["; ".join(cell.split("\n") if isinstance(cell, str) else cell) for cell in columns[name]]
    if roles["year"]:
        months, days = (map(_first_filled, rows(fallbacks[part])) for part in ("month", "day"))
        dates, unsettled = zip(
            *(with_numeric_dates_read(list(map(as_text, table.columns[name]))) for name in roles["year"]), strict=True
        )
        columns[roles["year"][0]] = list(map(cache(fullest_date), zip(*dates, strict=True), months, days, strict=True))
        table.noted["dates that may be day-first or month-first, read as years"] += max(unsettled)
    for role, pattern in _FOUND_ELSEWHERE.items():
        if fallbacks[role]:
            own = map(_first_filled, rows(roles[role]))
            found = [cell or _search(pattern, others) for cell, others in zip(own, rows(fallbacks[role]), strict=True)]
            if any(found):
                columns[roles[role][0] if roles[role] else unused_name(role, columns)] = found
    # A column that the user chose for another role stays as it is.
    for role in chosen.keys() & {"text", "title", "id", "label"}:
        columns |= {name: table.columns[name] for name in roles[role]}
    return replace(table, columns=columns)


def _first_filled(cells: tuple[str, ...]) -> str:
    return next(filter(None, cells), "")


def _search(pattern: re.Pattern[str], cells: tuple[str, ...]) -> str:
    match = pattern.search("\n".join(cells))
    return unquote(match[1]) if match else ""


def _parsed(cell: Cell) -> Cell:
    """A list that JSON or pandas wrote into a cell, such as [{"name": "shade"}]."""
    if isinstance(cell, str) and len(cell) < _LONGEST_LITERAL and re.match(r"""\[[{(\[]|\{['"]|\[['"].*['"], """, cell):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return as_cell(parse(cell))
    return cell
