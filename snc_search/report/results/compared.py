"""A comparison as files."""

from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from snc_search.analysis.comparison import Comparison
from snc_search.files import frame_csv
from snc_search.report.html.pages import render
from snc_search.report.map.charts import critical_difference
from snc_search.report.map.figures import saved, styled
from snc_search.report.terminal.console import store_command

MOST_SETTINGS, MOST_VALUES = 40, 25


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
