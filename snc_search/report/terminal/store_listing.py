"""What a store holds, in the terminal."""

from pathlib import Path
from typing import Any

from rich.table import Table

from snc_search.files import printable
from snc_search.report.terminal.console import console, figure, plain_table

Rows = list[dict[str, Any]]


def show_store(store: Path, searches: Rows, clusterings: Rows) -> None:
    out = console()
    if searches:
        out.print(_searches(searches))
    if searches and clusterings:
        out.print()
    if clusterings:
        out.print(_clusterings(clusterings))
    if not (searches or clusterings):
        out.print(f"There is no search in {store} yet. Try: snc-search run example")


def _searches(rows: Rows) -> Table:
    table = plain_table("name", "documents", "state", "trials", "best", "J", "", numbers=("documents", "trials", "J"))
    for row in rows:
        documents, progress = str(row["documents"]), f"{row['done']}/{row['trials']}"
        table.add_row(row["name"], documents, row["state"], progress, row["best"], figure(row["j"]), row["notes"])
    return table


def _clusterings(rows: Rows) -> Table:
    numbers = ("documents", "clusters", "F-measure")
    table = plain_table("clustering", "documents", "method", "clusters", "F-measure", numbers=numbers)
    for row in rows:
        cells = (printable(str(row[column])) for column in ("name", "documents", "method", "clusters"))
        table.add_row(*cells, figure(row["f_measure"]))
    return table
