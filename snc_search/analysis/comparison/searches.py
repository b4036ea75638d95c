"""Which settings do well across searches and data sets."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from snc_search.analysis.comparison.advice import advice_for
from snc_search.analysis.comparison.group import Group, varied_parameters
from snc_search.analysis.significance import RankTest
from snc_search.errors import unknown
from snc_search.methods import STAGES
from snc_search.study.definition.objective import WITHOUT_GOLD
from snc_search.study.definition.pipeline import setting
from snc_search.study.definition.plan import Plan
from snc_search.study.standings import COLUMNS


def json_rows(table: pd.DataFrame) -> list[Any]:
    return table.astype(object).where(table.notna(), None).reset_index().to_dict("records")


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Searches side by side. `scores`, `losses`, `safety` and `test` are those of the first of the `groups`."""

    plans: dict[str, Plan]
    trials: dict[str, pd.DataFrame]

    @cached_property
    def groups(self) -> list[Group]:
        """The searches with gold, then those without. A kind of which there is none has no group."""
        groups = []
        for has_gold in (True, False):
            if names := [name for name, trials in self.trials.items() if trials.j.notna().any() == has_gold]:
                plans = {name: self.plans[name] for name in names}
                groups.append(Group(has_gold, plans, {name: self._scored(name) for name in names}))
        return groups

    @property
    def advice(self) -> list[str]:
        """Plain sentences on what to use, for each group in turn. They hold no markup and no path of ours."""
        return [sentence for group in self.groups for sentence in advice_for(group)]

    @cached_property
    def parameters(self) -> list[str]:
        """The stages and the methods' parameters that take more than one value."""
        return varied_parameters(self.trials)

    @cached_property
    def best(self) -> pd.DataFrame:
        """Each search's winner."""
        columns = ["setting", "hf1", "ri", "q", "j", "objective"]
        return pd.concat(group.winners[columns] for group in self.groups).loc[list(self.plans)]

    @property
    def scores(self) -> pd.DataFrame:
        return self.groups[0].scores

    @property
    def losses(self) -> pd.DataFrame:
        return self.groups[0].losses

    @property
    def safety(self) -> pd.DataFrame:
        return self.groups[0].safety

    def effect(self, parameter: str) -> pd.DataFrame:
        """The groups' effects side by side: the mean score in each search (columns) for each value (rows)."""
        self.check(parameter)
        return pd.concat([group.effect(parameter) for group in self.groups], axis=1)

    def test(self, parameter: str) -> RankTest | None:
        self.check(parameter)
        return self.groups[0].tests.get(parameter)

    def check(self, parameter: str) -> None:
        if parameter in set(COLUMNS) - set(STAGES) or not any(parameter in each for each in self.trials.values()):
            raise unknown("parameter", parameter, self.parameters)

    @property
    def warnings(self) -> list[str]:
        return list(self._warnings())

    @property
    def summary(self) -> dict[str, Any]:
        groups = [
            {
                "has_gold": group.has_gold,
                "searches": list(group.plans),
                "settings": json_rows(group.safety),
                "space": group.space,
            }
            for group in self.groups
        ]
        return {
            "searches": list(self.plans),
            "advice": self.advice,
            "best": json_rows(self.best),
            "settings": json_rows(self.safety),
            "groups": groups,
            "warnings": self.warnings,
        }

    def _scored(self, name: str) -> pd.DataFrame:
        """A trial that breaks a constraint which the winner meets could not win, and scores 0."""
        trials = self.trials[name]
        meets = trials[[each.name for each in self.plans[name].space.constraints]].astype("boolean").fillna(False)
        competes = (meets >= meets.iloc[0]).all(axis=1)
        settings = list(map(self._setting, trials.to_dict("records")))
        return trials.assign(setting=settings, score=trials.objective.where(competes).fillna(0))

    def _setting(self, row: dict[str, Any]) -> str:
        """A trial's pipeline, with only what varies among these searches."""
        parts = []
        for stage in STAGES:
            own = [name for name in self.parameters if name.startswith(f"{row[stage]}.") and pd.notna(row.get(name))]
            varied = ", ".join(setting(name.rpartition(".")[2], row[name]) for name in own)
            if varied or stage != "selection" or stage in self.parameters:
                parts.append(f"{row[stage]}({varied})" if varied else row[stage])
        return " / ".join(parts)

    def _warnings(self) -> Iterator[str]:
        sizes = {name: f"{plan.conditions.vertices}/{plan.conditions.edges}" for name, plan in self.plans.items()}
        if len(set(sizes.values())) > 1:
            listed = ", ".join(f"{name} {size}" for name, size in sizes.items())
            yield f"Scores cannot be compared across sizes, and vertices/edges differ: {listed}."
        for name, trials in self.trials.items():
            plan = self.plans[name]
            if trials.j.isna().all():
                yield f"{name} has no gold, so its score is {WITHOUT_GOLD.formula}, which cannot be compared with J."
            elif plan.model_labelled:
                yield f"{name} is scored against model-labelled keyphrases."
            if len(trials) < plan.trials:
                yield f"{name} is unfinished: {len(trials)} of {plan.trials} trials."
        for group in self.groups:
            if len({frozenset(trials.setting) for trials in group.trials.values()}) > 1:
                shared = f"the {len(group.scores)}" if len(group.scores) else "only those"
                covered = f"The ranking covers {shared} that most of them tried."
                yield f"The searches {group.name} tried different settings. {covered}"
        joined = pd.concat(self.trials.values())
        for extractor in joined.extractor[joined.supervised & joined.hf1.notna()].unique():
            yield f"{extractor} is supervised: it learns from each corpus's gold, and is scored out of fold."
