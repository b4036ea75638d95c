"""The trials in rank order. Every view sorts by this one rank."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from snc_search.study.definition.objective import score
from snc_search.study.definition.plan import Plan
from snc_search.study.execution.outcome import Outcome

COLUMNS = {
    "rank": "int64",
    **dict.fromkeys(["extractor", "selection", "measure", "detector", "state"], "object"),
    **dict.fromkeys(["hf1", "ri", "q", "j", "objective"], "float64"),
    **dict.fromkeys(["vertices", "edges"], "Int64"),
    **dict.fromkeys(["connected", "full", "supported"], "boolean"),
    "communities": "Int64",
    "supervised": "boolean",
    **dict.fromkeys(["hf1_low", "hf1_high", "ri_low", "ri_high"], "float64"),
    **dict.fromkeys(["f1", "pf1", "mcc", "ri_se", "threshold", "null_threshold"], "float64"),
    **dict.fromkeys(["transitivity", "null_transitivity", "path_length", "null_path_length"], "float64"),
    **dict.fromkeys(["significant", "on_one_document"], "float64"),
    "trial": "int64",
    **dict.fromkeys(["pipeline", "reason", "gold", "shortfall"], "object"),
}


@dataclass(frozen=True, eq=False)
class Trial:
    number: int
    rank: int
    outcome: Outcome
    metrics: dict[str, Any]
    gold: str
    broken: tuple[str, ...]  # the names of the space's constraints that its network breaks
    shortfall: str  # how, in words that follow "it"

    @property
    def supervised(self) -> bool:
        return "gold" in self.outcome.pipeline.extractor.method.needs

    @property
    def row(self) -> dict[str, Any]:
        pipeline = self.outcome.pipeline
        known = self.metrics | {step.stage: step.name for step in pipeline}
        known |= {"rank": self.rank, "trial": self.number, "pipeline": str(pipeline)}
        known |= {"state": self.outcome.state, "reason": self.outcome.reason, "shortfall": self.shortfall}
        known |= {"supervised": self.supervised, "gold": self.gold}
        return {column: known.get(column) for column in COLUMNS} | pipeline.parameters


def standings(plan: Plan, outcomes: dict[int, Outcome]) -> list[Trial]:
    """Complete trials first, then by the space's constraints, then by objective."""
    metrics = {number: outcome.metrics(plan.conditions) for number, outcome in outcomes.items()}

    def order(number: int) -> tuple[Any, ...]:
        found = metrics[number]
        falls_short = [not found.get(each.name) for each in plan.space.constraints]
        # Where no gold phrase is found, every J is 0.
        structure = score(None, found.get("ri", 0), found.get("q", 0))
        return outcomes[number].state != "complete", falls_short, -found.get("objective", 0), -structure, number

    def trial(rank: int, number: int) -> Trial:
        outcome, found = outcomes[number], metrics[number]
        broken = [each for each in plan.space.constraints if outcome.state == "complete" and not found[each.name]]
        shortfall = " and ".join(each.shortfall(found, plan.conditions) for each in broken)
        return Trial(number, rank, outcome, found, plan.gold_source, tuple(each.name for each in broken), shortfall)

    return [trial(rank, number) for rank, number in enumerate(sorted(outcomes, key=order), 1)]


def table(rows: list[dict[str, Any]]) -> pd.DataFrame:
    frame = pd.DataFrame([dict.fromkeys(COLUMNS) | row for row in rows], dtype=object).astype(COLUMNS)
    return frame[[*COLUMNS, *sorted(set(frame) - set(COLUMNS))]]
