"""What databases.toml knows: the names of columns, and which database a table came from."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from snc_search.corpus.readers.table import Table, plain_name

KNOWLEDGE = tomllib.loads((Path(__file__).parent / "databases.toml").read_text(encoding="utf-8"))
ALIASES: dict[str, list[str]] = KNOWLEDGE["columns"]
TEXT_NAMES = ALIASES["text"] + KNOWLEDGE["beside_a_title"]
GENERAL_NAMES = {name for aliases in ALIASES.values() for name in aliases} | set(TEXT_NAMES)
LONGEST_NAME = 100


@dataclass(frozen=True, eq=False)
class Database:
    """An entry of databases.toml, which explains the fields."""

    name: str
    signature: list[str] = field(default_factory=list)
    format: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    columns: dict[str, list[str]] = field(default_factory=dict)
    index_terms: list[str] = field(default_factory=list)
    gold: str = ""

    def fits(self, table: Table, names: dict[str, list[str]]) -> bool:
        """Whether a table that has its signature also has its format and cells."""
        return self.format in ("", table.format) and all(
            any(re.match(pattern, str(cell), re.IGNORECASE) for cell in table.columns[names[name][0]])
            for name, pattern in self.cells.items()
        )


DATABASES = [Database(**entry) for entry in KNOWLEDGE["database"]]


def plain_names(table: Table) -> dict[str, list[str]]:
    """Each plain name with the columns that have it."""
    names: dict[str, list[str]] = {}
    for name in table.columns:
        names.setdefault(plain_name(name), []).append(name)
    return names


def databases_of(table: Table) -> tuple[Database, ...]:
    """All that fit. The first gives the table its name."""
    names = plain_names(table)
    return tuple(each for each in _with_signature(frozenset(names)) if each.fits(table, names))


def origin_of(table: Table, databases: tuple[Database, ...]) -> str:
    """The database that was searched, if the table shows it. A format or a reference manager is none."""
    if not databases:
        return ""
    names, origins = plain_names(table), KNOWLEDGE["origins"]["names"]
    for column in (names[name][0] for name in KNOWLEDGE["origins"]["columns"] if name in names):
        values = {str(cell)[:LONGEST_NAME] for cell in table.columns[column] if cell}
        for origin, pattern in origins.items():
            if values and all(re.match(pattern, value, re.IGNORECASE) for value in values):
                return str(origin)
    return next((origin for origin in origins if databases[0].name.startswith(origin)), "")


@lru_cache(maxsize=1_000)
def _with_signature(names: frozenset[str]) -> list[Database]:
    return [each for each in DATABASES if all(names & set(either.split(" | ")) for either in each.signature)]


@cache
def aliases_in(databases: tuple[Database, ...]) -> dict[str, list[str]]:
    """Each role's names: those of every database that fits, then the general ones. None is lost to another's."""
    aliases: dict[str, list[str]] = {role: [] for role in ALIASES}
    settled: set[str] = set()
    for columns, index_terms in [*((each.columns, each.index_terms) for each in databases), (ALIASES, [])]:
        for role, names in columns.items():
            aliases[role] += [name for name in names if name not in settled]
        settled.update(index_terms, *columns.values())
    return aliases


def known_names(header: Iterable[str], chosen: Iterable[str] = ()) -> int:
    """How strongly a row looks like a header: the number of its cells that are known column names."""
    chosen = set(map(plain_name, chosen))
    names = frozenset(plain_name(name) for name in header if len(name) < LONGEST_NAME or chosen)
    fitting = [each for each in _with_signature(names) if not each.format]
    special = chosen.union(*(own for each in fitting for own in each.columns.values()))
    return sum(name in GENERAL_NAMES or name in special for name in names)
