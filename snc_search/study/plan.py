"""Everything that defines a search, and so everything needed to resume it."""

from dataclasses import dataclass

from snc_search.errors import InputError
from snc_search.study.codec import digest
from snc_search.study.pipeline import Conditions
from snc_search.study.space import Space

MOST_VERTICES = 1_000
MOST_TRIALS = 100_000
MOST_NULL_MODELS = 1_000


@dataclass(frozen=True)
class Plan:
    """A search.

    Attributes:
        dataset: The corpus's name.
        corpus: The digest of the cleaned corpus.
        out: The folder for results, if the user chose one.
    """

    name: str
    dataset: str
    corpus: str
    documents: int
    space: Space
    conditions: Conditions
    out: str = ""

    @property
    def identity(self) -> str:
        return digest(self.corpus, self.space, self.conditions)

    @property
    def trials(self) -> int:
        return self.space.size

    def check(self) -> None:
        vertices, edges = self.conditions.vertices, self.conditions.edges
        _within("--vertices", vertices, 3, MOST_VERTICES)
        _within(f"With {vertices} vertices, --edges", edges, vertices - 1, vertices * (vertices - 1) // 2)
        _within("--seed", self.conditions.seed, 0, 2**32 - 1)
        _within("--null-models", self.conditions.null_models, 1, MOST_NULL_MODELS)
        _within("The number of trials", self.trials, 1, MOST_TRIALS)


def _within(what: str, value: int, low: int, high: int) -> None:
    if not (isinstance(value, int) and low <= value <= high):
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {value}.")
