"""The trials in rank order. Every view sorts by this one rank."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from snc_search.study.outcome import Outcome, objective
from snc_search.study.plan import Plan

COLUMNS = {
    "rank": "int64",
    **dict.fromkeys(["extractor", "selection", "measure", "detector", "state"], "object"),
    **dict.fromkeys(["hf1", "ri", "q", "j", "objective"], "float64"),
    **dict.fromkeys(["vertices", "edges"], "Int64"),
    **dict.fromkeys(["connected", "full"], "boolean"),
    "communities": "Int64",
    "supervised": "boolean",
    **dict.fromkeys(["hf1_low", "hf1_high", "ri_low", "ri_high"], "float64"),
    **dict.fromkeys(["f1", "pf1", "mcc", "ri_se", "threshold", "null_threshold"], "float64"),
    **dict.fromkeys(["transitivity", "null_transitivity", "path_length", "null_path_length"], "float64"),
    "trial": "int64",
    **dict.fromkeys(["pipeline", "reason", "gold"], "object"),
}


@dataclass(frozen=True, eq=False)
class Trial:
    number: int
    rank: int
    outcome: Outcome
    metrics: dict[str, Any]
    gold: str

    @property
    def supervised(self) -> bool:
        return self.outcome.pipeline.extractor.method.labelled > 0

    @property
    def row(self) -> dict[str, Any]:
        pipeline = self.outcome.pipeline
        known = self.metrics | {step.stage: step.name for step in pipeline}
        known |= {"rank": self.rank, "trial": self.number, "pipeline": str(pipeline)}
        known |= {"state": self.outcome.state, "reason": self.outcome.reason}
        known |= {"supervised": self.supervised, "gold": self.gold}
        return {column: known.get(column) for column in COLUMNS} | pipeline.parameters


def standings(plan: Plan, outcomes: dict[int, Outcome]) -> list[Trial]:
    """Complete trials first, full networks before others where the space asks it, then by objective."""
    metrics = {number: outcome.metrics(plan.conditions) for number, outcome in outcomes.items()}

    def order(number: int) -> tuple[Any, ...]:
        found = metrics[number]
        falls_short = plan.space.require_full and not found.get("full")
        # Where no gold phrase is found, every J is 0.
        structure = objective(None, found.get("ri", 0), found.get("q", 0))
        return outcomes[number].state != "complete", falls_short, -found.get("objective", 0), -structure, number

    ranked = enumerate(sorted(outcomes, key=order), 1)
    return [Trial(number, rank, outcomes[number], metrics[number], plan.gold_source) for rank, number in ranked]


def table(rows: list[dict[str, Any]]) -> pd.DataFrame:
    frame = pd.DataFrame(rows, dtype=object).astype(COLUMNS)
    return frame[[*COLUMNS, *sorted(set(frame) - set(COLUMNS))]]
