"""What a search maximises, and the constraints that a winner meets. Every view takes its words from here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from snc_search.study.definition.pipeline import Conditions

Figures = Mapping[str, Any]
SIGNIFICANT_SHARE, SINGLE_SHARE = 0.5, 0.05


@dataclass(frozen=True)
class Objective:
    name: str
    formula: str


J = Objective("J", "hF1 × (1 + RI) / 2 × Q")
WITHOUT_GOLD = Objective("objective", "(1 + RI) / 2 × Q")


def objective_of(figures: Figures) -> Objective:
    """The one that a trial with these figures was scored by."""
    return J if "j" in figures else WITHOUT_GOLD


def score(hf1: float | None, ri: float, q: float) -> float:
    """J, with a negative Q as 0. Without hF1 it is the rest, which is never called J."""
    return (1 if hf1 is None else hf1) * (1 + ri) / 2 * max(q, 0)


@dataclass(frozen=True)
class Constraint:
    """A trial that breaks one keeps its score, and ranks below all that do not.

    Attributes:
        name: The trials' column that says whether it holds, and its name in Optuna.
        shortfall: How a network falls short, in words that follow "it"; empty if it does not.
    """

    name: str
    shortfall: Callable[[Figures, Conditions], str]


def _short_of_full(figures: Figures, conditions: Conditions) -> str:
    for part, wanted in ("vertices", conditions.vertices), ("edges", conditions.edges):
        if figures[part] != wanted:
            return f"has only {figures[part]} of {wanted} {part}"
    return "" if figures["connected"] else "is not in one piece"


def _short_of_support(figures: Figures, conditions: Conditions) -> str:
    significant, single = (round(figures[name] * figures["edges"]) for name in ("significant", "on_one_document"))
    if significant < SIGNIFICANT_SHARE * conditions.edges:  # of those asked for, or a tiny network would pass
        amount = {0: "no link", 1: "only 1 link"}.get(significant, f"only {significant} links")
        return f"has {amount} beyond chance"
    return f"has {single} links that rest on one document" if single > SINGLE_SHARE * figures["edges"] else ""


SUPPORTED = Constraint("supported", _short_of_support)
FULL = Constraint("full", _short_of_full)
CONSTRAINTS = (SUPPORTED, FULL)  # in the order in which they decide the rank
