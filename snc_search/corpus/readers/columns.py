"""Which database a table came from, and which column holds what."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from snc_search.corpus.readers.table import Table, plain_name
from snc_search.errors import InputError

KNOWLEDGE = tomllib.loads((Path(__file__).parent / "databases.toml").read_text(encoding="utf-8"))
PROSE_WORDS = 3
CLEARLY_LONGER = 2


@dataclass(frozen=True)
class Layout:
    """For each role, the columns to take it from: in each row, the first that is filled."""

    database: str
    roles: dict[str, list[str]]
    gold_source: str


def recognised(header: Iterable[str], chosen: Iterable[str] = ()) -> int:
    """How strongly a row looks like a header: the number of its cells that are known column names."""
    names = {plain_name(name) for name in header if len(name) < 300}
    known = {name for aliases in _aliases(_database(names)[1]).values() for name in aliases}
    return len(names & (known | set(map(plain_name, chosen))))


def layout_of(table: Table, chosen: dict[str, str]) -> Layout:
    names: dict[str, list[str]] = {}
    for name in table.columns:
        names.setdefault(plain_name(name), []).append(name)
    database, known = _database(set(names), table.columns.get("source", []))
    roles = {
        role: [name for alias in aliases for name in names.get(alias, [])] for role, aliases in _aliases(known).items()
    }
    roles["keywords"] = roles["keywords"][:1]  # never make up for missing author keywords with another kind
    for role, name in chosen.items():
        if plain_name(name) not in names:
            raise InputError(f"There is no column {name!r} for --{role}. The columns are: {_listed(table.columns)}.")
        roles[role] = [name] if name in table.columns else names[plain_name(name)]
    if roles["title"] and not roles["text"]:
        roles["text"] = [name for alias in KNOWLEDGE["beside_a_title"] for name in names.get(alias, [])]
    if "text" not in chosen and not database:
        roles["text"] = _text_column(table, roles)
    roles["title"] = [name for name in roles["title"] if name not in roles["text"]]
    gold_source = known.get("gold", "") if roles["keywords"] and "keywords" not in chosen else ""
    return Layout(database, {role: found for role, found in roles.items() if found}, gold_source)


def _database(names: set[str], sources: Iterable[Any] = ()) -> tuple[str, dict[str, Any]]:
    source = next((str(each).lower() for each in sources if each), "")
    for database, known in KNOWLEDGE["databases"].items():
        if names >= set(known["signature"]) and known.get("source", source) == source:
            return database, known
    return "", {}


def _aliases(known: dict[str, Any]) -> dict[str, list[str]]:
    return KNOWLEDGE["columns"] | known.get("columns", {})


def _text_column(table: Table, roles: dict[str, list[str]]) -> list[str]:
    """The column named as text, or else the one with clearly the most prose."""
    likely = [name for name in roles["text"] if any(table.columns[name])]
    if not likely:
        taken = {name for found in roles.values() for name in found}
        words = {name: _prose_words(cells) for name, cells in table.columns.items() if name not in taken}
        least = max([1, *(_prose_words(table.columns[name]) for name in roles["title"])])
        most = max(words.values(), default=0)
        likely = [name for name, count in words.items() if most >= least and count * CLEARLY_LONGER > most]
    if len(likely) > 1:
        raise InputError(f"The text could be in any of these columns: {_listed(likely)}. Choose one with --text.")
    if not (likely or roles["title"] or roles["text"]):
        raise InputError(f"No column looks like text. Choose one with --text from: {_listed(table.columns)}.")
    return likely or roles["text"]


def _prose_words(cells: list[Any]) -> int:
    """A column's words, or 0 if it holds lists, single words or a few stock answers."""
    filled = [cell for cell in cells if isinstance(cell, str) and cell.strip()]
    words, separators = (sum(cell.count(mark) for cell in filled) for mark in " ;")
    words += len(filled)
    is_prose = words >= PROSE_WORDS * len(filled) and len(set(filled)) * 10 >= len(filled) and separators * 5 <= words
    return words * is_prose


def _listed(names: Iterable[str]) -> str:
    return ", ".join(repr(name[:80]) for name in list(names)[:100])
