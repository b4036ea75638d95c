"""The terminal, and tables and figures for it."""

from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

from snc_search.shell import command_line


def console(stderr: bool = False) -> Console:
    """Users' text is never read as markup."""
    plain = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not (plain.is_terminal or plain.is_jupyter):
        plain.width = 160
    return plain


def plain_table(*headers: str, numbers: tuple[str, ...] = ()) -> Table:
    columns = (Column(header, justify="right" if header in numbers else "left", overflow="fold") for header in headers)
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def figure(value: Any) -> str:
    return "" if value is None or value != value else f"{value:.3f}"


def store_command(store: Path, *words: str) -> str:
    """A command that finds this store from here."""
    option = [] if store == Path("mlruns").resolve() else ["--store", store]
    return command_line("snc-search", *words, *option)
