"""Which column of a table holds what."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from snc_search.corpus.readers.databases import KNOWLEDGE, Database, aliases_in, databases_of, plain_names
from snc_search.corpus.readers.table import Table, plain_name
from snc_search.errors import InputError

PROSE_WORDS = 3
LISTED_PROSE_WORDS = 8
CLEARLY_LONGER = 2
SHORT_NAME_WORDS = 4
Roles = dict[str, list[str]]
_AUTHORS_OWN = re.compile(r"auth|autor|автор|作者")


@dataclass(frozen=True)
class Layout:
    """For each role, the columns to take it from: in each row, the first that is filled.

    Attributes:
        roles: From text, title, keywords, id, doi, year, label, authors, source, citations and type.
        gold_source: What the keywords are, unless they are the authors' own.
    """

    database: str
    roles: Roles
    gold_source: str


def layout_of(table: Table, chosen: dict[str, str]) -> Layout:
    databases = databases_of(table)
    roles = named_roles(table, databases, chosen)
    if "text" not in chosen and not databases:
        roles["text"] = _text_column(table, roles)
    for role in ("title", "authors", "source", "citations", "type"):
        roles[role] = [name for name in roles[role] if name not in roles["text"]]
    return Layout(
        databases[0].name if databases else "",
        {role: found for role, found in roles.items() if found},
        _gold_source(roles["keywords"][0], databases) if roles["keywords"] else "",
    )


def named_roles(table: Table, databases: tuple[Database, ...], chosen: dict[str, str]) -> Roles:
    """The roles that columns have by their names, or by the user's choice."""
    names = plain_names(table)

    def columns(aliases: list[str]) -> list[str]:
        return [name for alias in aliases if alias in names for name in names[alias]]

    roles = {role: columns(aliases) for role, aliases in aliases_in(databases).items()}
    # Missing author keywords are never made up for with another kind.
    roles["keywords"] = roles["keywords"][:1]
    for role, name in chosen.items():
        if plain_name(name) not in names:
            raise InputError(f"There is no column {name!r} for --{role}. The columns are: {_listed(table.columns)}.")
        roles[role] = [name] if name in table.columns else names[plain_name(name)]
    if roles["title"] and not roles["text"]:
        roles["text"] = columns(KNOWLEDGE["beside_a_title"])
    return roles


def is_never_text(name: str) -> bool:
    """A survey's question may mention anything, so only short names count."""
    name = plain_name(name)
    return len(name.split()) <= SHORT_NAME_WORDS and bool(re.search(KNOWLEDGE["never_text"], name))


def _gold_source(column: str, databases: tuple[Database, ...]) -> str:
    name = plain_name(column)
    if _AUTHORS_OWN.search(name):
        return ""
    usual = name in aliases_in(databases)["keywords"]
    if usual and databases and databases[0].gold:
        return databases[0].gold
    if not usual and (re.search(KNOWLEDGE["index_terms"], name) or any(name in each.index_terms for each in databases)):
        return f"the column {column!r}, which holds index terms or machine-assigned keywords"
    return ""


def _text_column(table: Table, roles: Roles) -> list[str]:
    """The column named as text, or else the one with clearly the most prose."""
    likely = [name for name in roles["text"] if any(table.columns[name])]
    if not likely:
        taken = {name for found in roles.values() for name in found}
        free = [name for name in table.columns if name not in taken and not is_never_text(name)]
        words = {name: _prose_words(table.columns[name]) for name in free}
        least = max([1, *(_prose_words(table.columns[name]) for name in roles["title"])])
        most = max(words.values(), default=0)
        likely = [name for name, count in words.items() if most >= least and count * CLEARLY_LONGER > most]
    if len(likely) > 1:
        raise InputError(f"The text could be in any of these columns: {_listed(likely)}. Choose one with --text.")
    if not (likely or roles["title"] or roles["text"]):
        raise InputError(f"No column looks like text. Choose one with --text from: {_listed(table.columns)}.")
    return likely or roles["text"]


def _prose_words(cells: list[Any]) -> int:
    """A column's words, or 0 if it holds phrases, names, single words or a few stock answers."""
    filled = [cell for cell in cells if isinstance(cell, str) and cell.strip()]
    fewest = PROSE_WORDS
    if not filled:  # perhaps lists of paragraphs
        filled, fewest = [item for cell in cells if isinstance(cell, list) for item in cell], LISTED_PROSE_WORDS
    spaces, semicolons = (sum(cell.count(mark) for cell in filled) for mark in " ;")
    words = spaces + len(filled)
    if words < fewest * len(filled) or len(set(filled)) * 10 < len(filled) or semicolons * 5 > words:
        return 0
    return 0 if _are_names(filled[:100]) else words


def _are_names(cells: list[str]) -> bool:
    """As in "Example A, Sample B": many commas, and hardly a word in lower case."""
    words = " ".join(cell[:1000] for cell in cells).split()
    commas, in_lower_case = sum(word.endswith(",") for word in words), sum(map(str.islower, words))
    capitalised = sum(word[0].isupper() for word in words)
    return commas * 5 > len(words) and in_lower_case * 10 < capitalised


def _listed(names: Iterable[str]) -> str:
    return ", ".join(repr(name[:80]) for name in list(names)[:100])
