"""What one trial produced, and its score."""

from dataclasses import dataclass, field
from traceback import format_exception
from typing import Any, Self

import numpy as np

from snc_search.communities.partition import Partition
from snc_search.extraction.matrix import Matrix
from snc_search.study.definition.objective import CONSTRAINTS, score
from snc_search.study.definition.pipeline import Conditions, Pipeline
from snc_search.study.execution.tasks import Extraction, Weighting
from snc_search.weighting.robustness import Robustness
from snc_search.weighting.support import ALPHA

Z_95 = 1.96


@dataclass(eq=False)
class Outcome:
    """The results of the stages that a pipeline got through.

    Attributes:
        state: complete, rejected (by the pretest), skipped (the corpus cannot support it) or failed.
        relations: Each edge's type, if they were asked for.
        seconds: The workers' time on each stage. It differs from run to run, so it is no metric and enters no digest.
    """

    pipeline: Pipeline
    state: str = "running"
    reason: str = ""
    traceback: str = ""
    extraction: Extraction | None = None
    matrix: Matrix | None = None
    weighting: Weighting | None = None
    robustness: Robustness | None = None
    partition: Partition | None = None
    relations: list[str] | None = None
    seconds: dict[str, float] = field(default_factory=dict)

    def ended(self, state: str, reason: str = "", error: Exception | None = None) -> Self:
        self.state, self.reason = state, reason
        self.traceback = "".join(format_exception(error)) if error else ""
        return self

    def metrics(self, conditions: Conditions) -> dict[str, Any]:
        """Every figure that is known."""
        found = self.extraction_metrics() | self.network_metrics(conditions)
        if self.partition:
            found |= {"q": self.partition.q, "communities": int(self.partition.membership.max()) + 1}
        if self.partition and self.robustness:
            found["objective"] = score(found.get("hf1"), found["ri"], found["q"])
            if "hf1" in found:
                found["j"] = found["objective"]
        return found

    def extraction_metrics(self) -> dict[str, Any]:
        if not self.extraction:
            return {}
        scores = self.extraction.scores
        means = {name: float(getattr(scores, name).mean()) for name in ("f1", "pf1", "hf1") if len(scores.f1)}
        if len(scores.f1) > 1:
            error = float(scores.hf1.std(ddof=1)) / len(scores.f1) ** 0.5
            means |= interval("hf1", means["hf1"], error)
        return means | {
            "candidates": int(self.extraction.candidates.sum()),
            "without_candidates": int((self.extraction.candidates == 0).sum()),
        }

    def network_metrics(self, conditions: Conditions) -> dict[str, Any]:
        found: dict[str, Any] = {"mcc": self.weighting.mcc} if self.weighting else {}
        if self.weighting and self.robustness:
            network = self.weighting.network
            found |= {
                "vertices": network.vertices,
                "edges": len(network.edges),
                "connected": self.weighting.connected,
                "significant": float(np.mean(self.weighting.support.p < ALPHA)),
                "on_one_document": float(np.mean(self.weighting.support.documents <= 1)),
                **vars(self.robustness),
            }
            found |= {each.name: not each.shortfall(found, conditions) for each in CONSTRAINTS}
            found["ri_se"] = found.pop("standard_error")
            found |= interval("ri", found["ri"], found["ri_se"])
        return found


def interval(name: str, value: float, error: float) -> dict[str, float]:
    """The 95% interval of a figure that lies from 0 to 1."""
    return {f"{name}_low": max(0.0, value - Z_95 * error), f"{name}_high": min(1.0, value + Z_95 * error)}
