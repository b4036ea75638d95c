"""Which column holds the text, in a table that is no database's."""

import re
from collections.abc import Iterable
from typing import Any

from snc_search.corpus.readers.databases import (
    ALIASES,
    KNOWLEDGE,
)
from snc_search.corpus.readers.prose import are_stock_values, ordinary_words, prose_words
from snc_search.corpus.readers.table import Table, plain_name
from snc_search.errors import InputError

FEWEST_WORDS = 5
STOCK_TITLE_WORDS, STOCK_TEXT_WORDS = 3, 8
CLEARLY_LONGER = 2
SHORT_NAME_WORDS = 4
Roles = dict[str, list[str]]


def without_stock_values(table: Table, roles: Roles, chosen: dict[str, str]) -> Roles:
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


def text_columns(table: Table, roles: Roles) -> list[str]:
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
        raise InputError(f"The text could be in any of these columns: {listed(likely)}. Choose one with --text.")
    if not (likely or roles["title"] or roles["text"] or roles["keywords"]):
        raise InputError(f"No column looks like text. Choose one with --text from: {listed(table.columns)}.")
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


def unread_prose(table: Table, roles: Roles) -> list[str]:
    free = {name: table.columns[name] for name in _free_columns(table, roles)}
    return [name for name, cells in free.items() if prose_words(cells) and ordinary_words(cells) >= FEWEST_WORDS]


def listed(names: Iterable[str]) -> str:
    return ", ".join(repr(name[:80]) for name in list(names)[:100])


def is_of_papers(roles: Roles) -> bool:
    """Whether it has two of these: titles, abstracts and DOIs."""
    has_abstracts = "abstract" in map(plain_name, roles.get("text", []))
    return sum([bool(roles.get("doi")), bool(roles.get("title")), has_abstracts]) > 1


def is_never_text(name: str) -> bool:
    """A survey's question may mention anything, so only short names count."""
    name = plain_name(name)
    return len(name.split()) <= SHORT_NAME_WORDS and bool(re.search(KNOWLEDGE["never_text"], name))
