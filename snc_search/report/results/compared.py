"""A comparison as files."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import tomli_w
from markupsafe import Markup

from snc_search.analysis.comparison import Comparison
from snc_search.analysis.comparison.advice import advice_for
from snc_search.analysis.comparison.agreement import Winner, agreement_table
from snc_search.analysis.comparison.group import MOST_TESTED_VALUES, Group
from snc_search.analysis.comparison.searches import json_rows
from snc_search.analysis.significance import RankTest
from snc_search.files import frame_csv
from snc_search.report.html.pages import render
from snc_search.report.map.charts import critical_difference
from snc_search.report.map.figures import saved, styled
from snc_search.report.terminal.console import store_command
from snc_search.study.definition.pipeline import Conditions
from snc_search.study.definition.plan import usual_edges
from snc_search.study.kept_results import kept_map
from snc_search.study.store import Store

MOST_SETTINGS = 40
AGREEMENT_KEY = (
    "Phrases and links: the share of the larger map's that both have. "
    "Themes: the share of the shared documents that stay in the matching theme."
)


@dataclass(frozen=True, eq=False, repr=False)
class Compared(Comparison):
    """A comparison, with the folder of its files and the address of the same runs in MLflow."""

    store: Path
    out: Path
    link: str

    @property
    def ui_command(self) -> str:
        return store_command(self.store, "ui", *self.plans)

    @property
    def spaces(self) -> dict[str, Path]:
        """For "with gold" and "without gold", the space file that runs just the recommended setting."""
        return {group.name: self.out / _space_file(group) for group in self.groups if group.space}

    @property
    def run_commands(self) -> dict[str, str]:
        """The command that runs each of the `spaces` on a new corpus."""
        return {group.name: self._run_command(group) for group in self.groups if group.space}

    @cached_property
    def agreement(self) -> pd.DataFrame:
        """For each pair of searches that share documents, how far their winners' phrases, links and themes agree."""
        return agreement_table(list(self._winners.values()))

    @property
    def warnings(self) -> list[str]:
        unreported = {name for name, winner in self._winners.items() if winner.map.themes is None}
        paired = {*self.agreement["first"], *self.agreement["second"]}
        lacking = {name: "themes" for name in self.plans if name in unreported & paired}
        lacking |= {name: "map" for name in self.plans if name not in self._winners and len(self.plans) > 1}
        remedies = [
            f"{name} has no {part} to compare until this has run: {store_command(self.store, 'resume', name)}"
            for name, part in lacking.items()
        ]
        return [*super().warnings, *remedies]

    @property
    def summary(self) -> dict[str, Any]:
        spaces = {name: str(path) for name, path in self.spaces.items()}
        return super().summary | {"spaces": spaces, "agreement": json_rows(self.agreement.set_index("first"))}

    def files(self) -> dict[str, str | bytes]:
        rankings = (group.safety.join(group.scores).assign(has_gold=group.has_gold) for group in self.groups)
        files: dict[str, str | bytes] = {
            "comparison.html": self._repr_html_(),
            "comparison.csv": frame_csv(pd.concat(rankings).reset_index()),
        }
        if len(self.agreement):
            files["agreement.csv"] = frame_csv(self.agreement)
        return files | {_space_file(group): tomli_w.dumps(group.space) for group in self.groups if group.space}

    @cached_property
    def _winners(self) -> dict[str, Winner]:
        store, winners = Store(self.store), {}
        for name, plan in self.plans.items():
            stored, pipeline = store.find(name), self.trials[name].pipeline.iloc[0]
            if found := kept_map(store, stored, pipeline):
                winners[name] = Winner(plan, pipeline, stored.corpus, found)
        return winners

    def _run_command(self, group: Group) -> str:
        """A space holds no sizes, so the command names those at which the setting did well."""
        assert group.recommended is not None
        conditions, words = group.plans[group.recommended.search].conditions, []
        if conditions.vertices != Conditions.vertices:
            words += ["--vertices", str(conditions.vertices)]
        if conditions.edges != usual_edges(conditions.vertices):
            words += ["--edges", str(conditions.edges)]
        if conditions.model:
            words += ["--model", conditions.model]
        return store_command(self.store, "run", "CORPUS", "--space", str(self.spaces[group.name]), *words)

    def _repr_html_(self) -> str:
        return render(
            "comparison.html",
            compared=self,
            group_advice=advice_for,
            diagram=_diagram,
            agreement_key=AGREEMENT_KEY,
            most_settings=MOST_SETTINGS,
            most_values=MOST_TESTED_VALUES,
        )


def _space_file(group: Group) -> str:
    return f"{group.name.replace(' ', '-')}.toml"


def _diagram(test: RankTest, parameter: str) -> Markup:
    with styled():
        svg = saved(critical_difference(test, parameter), "svg", tight=True).decode()
    return Markup(svg[svg.index("<svg") :])
