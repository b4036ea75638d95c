"""Which settings do well across searches and data sets."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from snc_search.analysis.significance import RankTest, rank_test
from snc_search.errors import unknown
from snc_search.methods import STAGES
from snc_search.study.definition.pipeline import setting
from snc_search.study.definition.plan import Plan
from snc_search.study.standings import COLUMNS


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Searches side by side. A search's score is J or, without gold, its objective."""

    plans: dict[str, Plan]
    trials: dict[str, pd.DataFrame]

    @cached_property
    def parameters(self) -> list[str]:
        """The stages and the methods' parameters that take more than one value."""
        joined = pd.concat(self.trials.values())
        return [name for name in [*STAGES, *sorted(set(joined) - set(COLUMNS))] if joined[name].nunique() > 1]

    @cached_property
    def best(self) -> pd.DataFrame:
        """Each search's winner."""
        rows = {name: trials.iloc[0] for name, trials in self._named.items()}
        return (
            pd.DataFrame(rows).T[["setting", "hf1", "ri", "q", "j", "objective"]].infer_objects().rename_axis("search")
        )

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Settings × searches, for the settings that all tried. One that could not win a search scores 0 there."""
        columns = {name: trials.groupby("setting", sort=False).score.max() for name, trials in self._named.items()}
        return pd.concat(columns, axis=1, join="inner")

    @cached_property
    def losses(self) -> pd.DataFrame:
        """The share of each search's best score that a setting gives up."""
        return 1 - self.scores / self.best.objective.clip(lower=1e-12)

    @cached_property
    def safety(self) -> pd.DataFrame:
        """Settings by their worst loss: the first is the safest everywhere."""
        table = {
            "worst_loss": self.losses.max(axis=1),
            "mean_loss": self.losses.mean(axis=1),
            "mean_rank": self.scores.rank(ascending=False).mean(axis=1),
        }
        return pd.DataFrame(table).sort_values(list(table), kind="stable")

    def effect(self, parameter: str) -> pd.DataFrame:
        """The mean score in each search (columns) for each value of a stage or parameter (rows)."""
        holders = {name: trials for name, trials in self._named.items() if parameter in trials}
        if not holders or parameter in set(COLUMNS) - set(STAGES):
            raise unknown("parameter", parameter, self.parameters)
        scored = {name: trials[trials.state == "complete"] for name, trials in holders.items()}
        table = pd.concat({name: trials.groupby(parameter).score.mean() for name, trials in scored.items()}, axis=1)
        return table.loc[table.mean(axis=1).sort_values(ascending=False).index].rename(index=str)

    def test(self, parameter: str) -> RankTest | None:
        """Friedman and Nemenyi over a parameter's values, with one search of each data set as a block."""
        distinct = {plan.corpus: name for name, plan in self.plans.items()}
        return rank_test(self.effect(parameter).filter(distinct.values()).dropna().T)

    @property
    def warnings(self) -> list[str]:
        return list(self._warnings())

    @property
    def summary(self) -> dict[str, Any]:
        def rows(table: pd.DataFrame) -> list[Any]:
            return table.astype(object).where(table.notna(), None).reset_index().to_dict("records")

        return {
            "searches": list(self.plans),
            "best": rows(self.best),
            "settings": rows(self.safety),
            "warnings": self.warnings,
        }

    @cached_property
    def _named(self) -> dict[str, pd.DataFrame]:
        def label(row: dict[str, Any]) -> str:
            parts = []
            for stage in STAGES:
                own = [
                    name for name in self.parameters if name.startswith(f"{row[stage]}.") and pd.notna(row.get(name))
                ]
                varied = ", ".join(setting(name.rpartition(".")[2], row[name]) for name in own)
                if varied or stage != "selection" or stage in self.parameters:
                    parts.append(f"{row[stage]}({varied})" if varied else row[stage])
            return " / ".join(parts)

        named = {}
        for name, trials in self.trials.items():
            full = trials.full.fillna(False).astype(bool)
            competes = full | (not (self.plans[name].space.require_full and full.any()))
            score = trials.objective.where(competes).fillna(0)
            named[name] = trials.assign(setting=list(map(label, trials.to_dict("records"))), score=score)
        return named

    def _warnings(self) -> Iterator[str]:
        sizes = {name: f"{plan.conditions.vertices}/{plan.conditions.edges}" for name, plan in self.plans.items()}
        if len(set(sizes.values())) > 1:
            listed = ", ".join(f"{name} {size}" for name, size in sizes.items())
            yield f"Scores cannot be compared across sizes, and vertices/edges differ: {listed}."
        for name, trials in self.trials.items():
            plan = self.plans[name]
            if trials.j.isna().all():
                yield f"{name} has no gold, so its score is (1 + RI) / 2 × Q, which cannot be compared with J."
            elif plan.model_labelled:
                yield f"{name} is scored against model-labelled keyphrases."
            if len(trials) < plan.trials:
                yield f"{name} is unfinished: {len(trials)} of {plan.trials} trials."
        if len(self.scores) < max(trials.setting.nunique() for trials in self._named.values()):
            yield f"The searches tried different settings. The ranking covers the {len(self.scores)} that all tried."
        joined = pd.concat(self.trials.values())
        for extractor in joined.extractor[joined.supervised & joined.hf1.notna()].unique():
            yield f"{extractor} is supervised: it learns from each corpus's gold, and is scored out of fold."
