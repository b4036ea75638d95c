"""What one trial produced, and its score."""

from dataclasses import dataclass
from traceback import format_exception
from typing import Any, Self

from snc_search.communities.partition import Partition
from snc_search.extraction.matrix import Matrix
from snc_search.study.pipeline import Conditions, Pipeline
from snc_search.study.tasks import Extraction, Weighting
from snc_search.weighting.robustness import Robustness


@dataclass(eq=False)
class Outcome:
    """The results of the stages that a pipeline got through.

    Attributes:
        state: complete, rejected (by the pretest), skipped (the corpus cannot support it) or failed.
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

    def ended(self, state: str, reason: str = "", error: Exception | None = None) -> Self:
        self.state, self.reason = state, reason
        self.traceback = "".join(format_exception(error)) if error else ""
        return self

    def metrics(self, conditions: Conditions) -> dict[str, Any]:
        """Every figure that is known. J = hF1 × (1 + RI) / 2 × max(Q, 0)."""
        found = self.extraction_metrics() | self.network_metrics(conditions)
        if self.partition:
            structure = (1 + found["ri"]) / 2 * max(self.partition.q, 0)
            if "hf1" in found:
                found["j"] = found["hf1"] * structure
            communities = int(self.partition.membership.max()) + 1
            found |= {
                "q": self.partition.q,
                "communities": communities,
                "objective": found.get("j", structure),
            }
        return found

    def extraction_metrics(self) -> dict[str, Any]:
        if not self.extraction:
            return {}
        keyness = self.extraction.keyness
        scores = {"f1": keyness.f1, "pf1": keyness.pf1, "hf1": keyness.hf1}
        means = {name: float(values.mean()) for name, values in scores.items() if len(values)}
        return means | {"candidates": self.extraction.candidates}

    def network_metrics(self, conditions: Conditions) -> dict[str, Any]:
        found: dict[str, Any] = {"mcc": self.weighting.mcc} if self.weighting else {}
        if self.weighting and self.robustness:
            network = self.weighting.network
            sizes = network.vertices, len(network.edges)
            connected = bool(network.connected)
            found |= {
                "vertices": sizes[0],
                "edges": sizes[1],
                "connected": connected,
                "full": connected and sizes == (conditions.vertices, conditions.edges),
                **vars(self.robustness),
            }
            found["ri_se"] = found.pop("standard_error")
        return found
