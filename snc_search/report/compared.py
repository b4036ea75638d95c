"""A comparison as files and in the terminal."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from markupsafe import Markup
from rich.table import Table
from rich.text import Text

from snc_search.analysis.comparison import Comparison
from snc_search.files import frame_csv, printable
from snc_search.report.charts import critical_difference
from snc_search.report.figures import saved, styled
from snc_search.report.pages import render
from snc_search.report.terminal import console, figure, plain_table, store_command

MOST_SETTINGS, MOST_VALUES, MOST_COLUMNS = 40, 25, 4


@dataclass(frozen=True, eq=False, repr=False)
class Compared(Comparison):
    """A comparison, with the folder of its files and the address of the same runs in MLflow."""

    store: Path
    out: Path
    link: str

    @property
    def ui_command(self) -> str:
        return store_command(self.store, "ui", *self.plans)

    def files(self) -> dict[str, str | bytes]:
        return {
            "comparison.html": self._repr_html_(),
            "comparison.csv": frame_csv(self.safety.join(self.scores).reset_index()),
        }

    def _repr_html_(self) -> str:
        effects = []
        for parameter in self.parameters:
            table = self.effect(parameter)
            test, diagram = self.test(parameter) if len(table) <= MOST_VALUES else None, ""
            if test:
                with styled():
                    svg = saved(critical_difference(test, parameter), "svg", tight=True).decode()
                diagram = Markup(svg[svg.index("<svg") :])
            effects.append((parameter, table.head(MOST_VALUES), diagram))
        return render("comparison.html", compared=self, safety=self.safety.head(MOST_SETTINGS), effects=effects)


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
