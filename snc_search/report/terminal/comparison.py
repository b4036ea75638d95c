"""A comparison in the terminal."""

import pandas as pd
from rich.table import Table
from rich.text import Text

from snc_search.files import printable
from snc_search.report.results.compared import Compared
from snc_search.report.terminal.console import console, figure, plain_table

MOST_COLUMNS = 4


def show_comparison(compared: Compared, parameter: str | None) -> None:
    out = console()
    sections = {
        "The best on each": compared.best.drop(columns="objective" if compared.best.j.notna().all() else []),
        "Safest everywhere, by the share of a search's best score given up": compared.safety.head(8),
    }
    if parameter:
        effect = compared.effect(parameter)
        wide = effect.shape[1] > max(MOST_COLUMNS, len(effect))
        sections[f"Mean score by {parameter}"] = effect.T.rename_axis("search") if wide else effect
    for title, table in (section for section in sections.items() if len(section[1])):
        out.print(Text(f"\n{title}", "bold"))
        out.print(_table(table))
    if parameter and (test := compared.test(parameter)):
        out.print(f"{test.verdict}; mean ranks differ beyond {test.critical_difference:.2f} (Nemenyi).")
    ends = [
        f"\nPage:   {compared.out / 'comparison.html'}",
        f"MLflow: {compared.link}",
        f"        after: {compared.ui_command}",
    ]
    for line in ["", *(f"Note: {warning}" for warning in compared.warnings), *ends]:
        out.print(printable(line), soft_wrap=True)


def _table(frame: pd.DataFrame) -> Table:
    frame = frame.reset_index()
    headers = [{"hf1": "hF1", "ri": "RI", "q": "Q", "j": "J"}.get(name, name) for name in frame]
    table = plain_table(
        *headers,
        numbers=tuple(header for header, name in zip(headers, frame, strict=True) if frame[name].dtype.kind == "f"),
    )
    for row in frame.itertuples(index=False):
        table.add_row(*(printable(cell) if isinstance(cell, str) else figure(cell) for cell in row))
    return table
