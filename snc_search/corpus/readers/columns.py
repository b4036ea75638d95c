"""Which column of a table holds what."""

import re
from dataclasses import dataclass, field

from snc_search.corpus.readers.databases import (
    KNOWLEDGE,
    Database,
    aliases_in,
    databases_of,
    origin_of,
    plain_names,
)
from snc_search.corpus.readers.table import Table, plain_name
from snc_search.corpus.readers.text_columns import Roles, listed, text_columns, unread_prose, without_stock_values
from snc_search.errors import InputError

_AUTHORS_OWN = re.compile(r"auth|autor|автор|作者")


@dataclass(frozen=True)
class Layout:
    """For each role, the columns to take it from: in each row, the first that is filled.

    Attributes:
        roles: From text, title, keywords, id, doi, year, label, authors, source, citations, type and retracted.
        gold_source: What the keywords are, unless they are the authors' own.
        unread: Other columns of prose, which the user may have meant.
        origin: The database that was searched, where `database` may be only a format.
        grouped_by: The field of a document that stands for its label.
    """

    database: str = ""
    roles: Roles = field(default_factory=dict)
    gold_source: str = ""
    unread: list[str] = field(default_factory=list)
    origin: str = ""
    grouped_by: str = ""


def layout_of(table: Table, chosen: dict[str, str], grouping_field: str = "") -> Layout:
    databases = databases_of(table)
    roles = named_roles(table, databases, chosen)
    origin, unread = origin_of(table, databases), []
    if grouping_field:
        roles["label"] = _column_of_groups(table, grouping_field, origin)
    # A column of years may have been made into dates.
    grouped_by = grouping_field if not roles["label"] or roles["label"][0] in roles["year"] else ""
    if not databases:
        roles = without_stock_values(table, roles, chosen)
    if not databases and "text" not in chosen:
        roles["text"] = text_columns(table, roles)
        unread = unread_prose(table, roles)
    for role in ("title", "authors", "source", "citations", "type"):
        roles[role] = [name for name in roles[role] if name not in roles["text"]]
    return Layout(
        databases[0].name if databases else "",
        {role: found for role, found in roles.items() if found},
        _gold_source(roles["keywords"][0], databases) if roles["keywords"] else "",
        unread,
        origin,
        grouped_by,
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
            option = "--groups or --label" if role == "label" else f"--{role}"
            raise InputError(f"There is no column {name!r} for {option}. The columns are: {listed(table.columns)}.")
        roles[role] = [name] if name in table.columns else names[plain_name(name)]
    if roles["title"] and not roles["text"]:
        roles["text"] = columns(KNOWLEDGE["beside_a_title"])
    return roles


def _column_of_groups(table: Table, name: str, origin: str) -> list[str]:
    """The column with this name. Scopus's "Source" holds only "Scopus", and BibTeX's "file" a PDF's path."""
    if table.format == "BibTeX":
        return []
    columns = plain_names(table).get(name, [])
    return [each for each in columns if any(cell not in ("", origin) for cell in table.columns[each])]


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
