"""Which column of a table holds what."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from snc_search.corpus.readers.databases import ALIASES, KNOWLEDGE, Database, aliases_in, databases_of, plain_names
from snc_search.corpus.readers.prose import are_stock_values, ordinary_words, prose_words
from snc_search.corpus.readers.table import Table, plain_name
from snc_search.errors import InputError

FEWEST_WORDS = 5
STOCK_TITLE_WORDS, STOCK_TEXT_WORDS = 3, 8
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
        unread: Other columns of prose, which the user may have meant.
    """

    database: str
    roles: Roles
    gold_source: str
    unread: list[str]


def layout_of(table: Table, chosen: dict[str, str]) -> Layout:
    databases = databases_of(table)
    roles = named_roles(table, databases, chosen)
    unread = []
    if not databases:
        roles = _without_stock_values(table, roles, chosen)
    if not databases and "text" not in chosen:
        roles["text"] = _text_columns(table, roles)
        unread = _unread_prose(table, roles)
    for role in ("title", "authors", "source", "citations", "type"):
        roles[role] = [name for name in roles[role] if name not in roles["text"]]
    return Layout(
        databases[0].name if databases else "",
        {role: found for role, found in roles.items() if found},
        _gold_source(roles["keywords"][0], databases) if roles["keywords"] else "",
        unread,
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


def is_of_papers(roles: Roles) -> bool:
    """Whether it has two of these: titles, abstracts and DOIs."""
    has_abstracts = "abstract" in map(plain_name, roles.get("text", []))
    return sum([bool(roles.get("doi")), bool(roles.get("title")), has_abstracts]) > 1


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


def _without_stock_values(table: Table, roles: Roles, chosen: dict[str, str]) -> Roles:
    """Beside real prose, a form's "Title" (Dr, Ms) or "Description" (Resident, Visitor) is no part of the text."""
    if is_of_papers(roles):
        return roles
    doubtful = {name: STOCK_TITLE_WORDS for name in roles["title"] if "title" not in chosen}
    if "text" not in chosen:
        doubtful |= {name: STOCK_TEXT_WORDS for name in roles["text"] if plain_name(name) not in ALIASES["text"]}
    stock = {name for name, words in doubtful.items() if are_stock_values(table.columns[name], words)}
    others = (name for name in roles["text"] + _free_columns(table, roles) if name not in stock)
    if not stock or not any(prose_words(table.columns[name]) for name in others):
        return roles
    return roles | {role: [name for name in roles[role] if name not in stock] for role in ("title", "text")}


def _text_columns(table: Table, roles: Roles) -> list[str]:
    """The column named as text, or else the one with clearly the most prose, or else with short answers."""
    likely = [name for name in roles["text"] if any(table.columns[name])]
    if len(likely) > 1 and _take_turns([table.columns[name] for name in likely]):
        return likely
    free = _free_columns(table, roles)
    if not likely:
        least = max([1, *(prose_words(table.columns[name]) for name in roles["title"])])
        likely = _fullest({name: prose_words(table.columns[name]) for name in free}, least)
    if not (likely or roles["title"] or roles["text"] or roles["keywords"]):
        likely = [name for name in free if plain_name(name) in KNOWLEDGE["answers"]]
        asked = [name for name in free if "?" in name or len(free) == 1]
        likely = likely or _fullest({name: ordinary_words(table.columns[name]) for name in asked}, FEWEST_WORDS)
    if len(likely) > 1:
        raise InputError(f"The text could be in any of these columns: {_listed(likely)}. Choose one with --text.")
    if not (likely or roles["title"] or roles["text"]):
        raise InputError(f"No column looks like text. Choose one with --text from: {_listed(table.columns)}.")
    return likely or roles["text"]


def _take_turns(columns: list[list[Any]]) -> bool:
    """No row fills two of them, as with a post's `selftext` and a comment's `body`."""
    return all(sum(map(bool, cells)) <= 1 for cells in zip(*columns, strict=True))


def _fullest(words: dict[str, int], least: int) -> list[str]:
    most = max(words.values(), default=0)
    return [name for name, count in words.items() if most >= least and count * CLEARLY_LONGER > most]


def _free_columns(table: Table, roles: Roles) -> list[str]:
    taken = {name for found in roles.values() for name in found}
    return [name for name in table.columns if name not in taken and not is_never_text(name)]


def _unread_prose(table: Table, roles: Roles) -> list[str]:
    free = {name: table.columns[name] for name in _free_columns(table, roles)}
    return [name for name, cells in free.items() if prose_words(cells) and ordinary_words(cells) >= FEWEST_WORDS]


def _listed(names: Iterable[str]) -> str:
    return ", ".join(repr(name[:80]) for name in list(names)[:100])
