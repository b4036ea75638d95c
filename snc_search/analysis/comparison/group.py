"""The settings of searches that have one objective, ranked. J is never averaged with the objective without gold."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from snc_search.analysis.significance import RankTest, rank_test
from snc_search.methods import STAGES
from snc_search.study.definition.plan import Plan
from snc_search.study.standings import COLUMNS

TIE = 1e-9  # detectors that find one partition may differ in the last digits of its Q
MOST_TESTED_VALUES = 25


def varied_parameters(trials: dict[str, pd.DataFrame]) -> list[str]:
    """The stages and the methods' parameters that take more than one value."""
    joined = pd.concat(trials.values())
    return [name for name in [*STAGES, *sorted(set(joined) - set(COLUMNS))] if joined[name].nunique() > 1]


@dataclass(frozen=True, eq=False, repr=False)
class Group:
    """The searches with gold, or those without. Their trials have two more columns: `setting` and `score`."""

    has_gold: bool
    plans: dict[str, Plan]
    trials: dict[str, pd.DataFrame]

    @property
    def name(self) -> str:
        return "with gold" if self.has_gold else "without gold"

    @property
    def score_name(self) -> str:
        return "J" if self.has_gold else "objective"

    @cached_property
    def parameters(self) -> list[str]:
        return varied_parameters(self.trials)

    @cached_property
    def winners(self) -> pd.DataFrame:
        rows = {name: trials.iloc[0] for name, trials in self.trials.items()}
        return pd.DataFrame(rows).T.infer_objects().rename_axis("search")

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Settings × searches, for the settings that most searches tried, so that one narrow search hides none."""
        columns = {name: trials.groupby("setting", sort=False).score.max() for name, trials in self.trials.items()}
        table = pd.concat(columns, axis=1)
        return table[table.count(axis=1) > len(columns) / 2]

    @cached_property
    def losses(self) -> pd.DataFrame:
        """The share of each search's best score that a setting gives up."""
        best = self.winners.objective
        losses = (best - self.scores) / best.clip(lower=TIE)
        return losses.mask(losses < TIE, 0)

    @cached_property
    def safety(self) -> pd.DataFrame:
        """Settings by their worst loss: the first is the safest. Of equals, it is the one that more searches tried."""
        table = {
            "worst_loss": self.losses.max(axis=1),
            "mean_loss": self.losses.mean(axis=1),
            "untried": self.losses.isna().sum(axis=1),
            "mean_rank": self.losses.rank().mean(axis=1),
        }
        return pd.DataFrame(table).sort_values(list(table), kind="stable").drop(columns="untried")

    @cached_property
    def recommended(self) -> pd.Series | None:
        """A trial with the safest setting, and the name of its `search`. There is none if no score is above 0."""
        if self.safety.empty:
            return None
        setting = self.safety.index[0]
        if not self.scores.loc[setting].max():
            return None
        name = self.scores.loc[setting].idxmax()
        trials = self.trials[name]
        return trials[trials.setting == setting].assign(search=name).iloc[0]

    @property
    def space(self) -> dict[str, Any] | None:
        """The space that holds just the recommended setting, with every parameter spelled out."""
        if self.recommended is None:
            return None
        trial, searched = self.recommended.dropna(), self.plans[self.recommended.search].space
        space: dict[str, Any] = {"require_full": searched.require_full, "require_supported": searched.require_supported}
        for stage in STAGES:
            prefix = f"{trial[stage]}."
            values = {key.removeprefix(prefix): value for key, value in trial.items() if key.startswith(prefix)}
            space[f"{stage}s"] = {trial[stage]: values}
        return space

    def effect(self, parameter: str) -> pd.DataFrame:
        """The mean score in each search (columns) for each value of a stage or parameter (rows), the best first."""
        means = {
            name: trials[trials.state == "complete"].groupby(parameter).score.mean()
            for name, trials in self.trials.items()
            if parameter in trials
        }
        table = pd.DataFrame(means).rename_axis(parameter)
        shares = table / table.max()  # or a value that only an easy corpus tried would lead
        return table.loc[shares.mean(axis=1).sort_values(ascending=False, kind="stable").index].rename(index=str)

    @cached_property
    def tests(self) -> dict[str, RankTest]:
        """Friedman and Nemenyi over the values of each parameter that has enough of them, on enough data sets."""
        return {parameter: test for parameter in self.parameters if (test := self._test(parameter))}

    def _test(self, parameter: str) -> RankTest | None:
        """A block is a data set's widest search. If under three tried every value, those that all tried are tested."""
        effect = self.effect(parameter).round(9)
        widest = {self.plans[name].corpus: name for name in effect.count().sort_values(kind="stable").index}
        blocks = effect[list(widest.values())].dropna(how="all").T
        tables = (table for table in (blocks.dropna(), blocks.dropna(axis=1)) if table.shape[1] <= MOST_TESTED_VALUES)
        return next(filter(None, map(rank_test, tables)), None)
