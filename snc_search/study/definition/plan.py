"""Everything that defines a search, and so everything needed to resume it."""

import re
from dataclasses import dataclass

from snc_search.corpus.corpus import MODEL_LABELLED
from snc_search.errors import InputError, unknown
from snc_search.extraction.matrix import FEWEST_VERTICES
from snc_search.study.definition.identity import search_identity
from snc_search.study.definition.pipeline import Conditions
from snc_search.study.definition.space import Space

FORMAT = 2
SAMPLERS = ("grid", "tpe", "random")
FEWEST_LABELLED = 30
USUAL_TRIALS = 100
MOST_VERTICES = 1_000
MOST_TRIALS = 100_000
MOST_NULL_MODELS = 1_000


@dataclass(frozen=True)
class Plan:
    """A search.

    Attributes:
        identity: Its `definition` when it was first run. The store and MLflow know it by this for good.
        dataset: The corpus's name.
        corpus: The digest of the cleaned corpus.
        trials: How many to run. It is not part of the identity, so a sampled search can be continued.
        out: The folder for results, if the user chose one.
        server: The MLflow server that the user named, without its credentials.
        periods, width: How the report shows time, and how many millimetres wide its figures are.
        command: The words of a command that repeats the search.
        doubted_server: A server's address from store format 1, which may have been cut short. It is never used.
        format: The store format in which it was saved.
        store: Where the store was then. A copy elsewhere forgets `out` and `server`.
    """

    name: str
    identity: str
    dataset: str
    corpus: str
    documents: int
    gold_source: str
    space: Space
    conditions: Conditions
    trials: int
    out: str = ""
    typed_edges: bool = False
    server: str = ""
    periods: str = ""
    width: float | None = None
    command: tuple[str, ...] = ()
    doubted_server: str = ""
    format: int = FORMAT
    store: str = ""

    @property
    def definition(self) -> str:
        """Equal for plans of the same search, whichever releases made them."""
        return search_identity(self.corpus, self.space, self.conditions)

    @property
    def model_labelled(self) -> bool:
        return MODEL_LABELLED in self.gold_source

    def check(self) -> None:
        vertices, edges = self.conditions.vertices, self.conditions.edges
        within("--vertices", vertices, FEWEST_VERTICES, MOST_VERTICES)
        pairs = vertices * (vertices - 1) // 2
        within(
            f"With {vertices} vertices, --edges", edges, vertices - 1, pairs, f"Try --edges {usual_edges(vertices)}."
        )
        if self.width is not None:
            within("--width, in millimetres,", self.width, 60, 1000)
        within("--seed", self.conditions.seed, 0, 2**32 - 1)
        within("--null-models", self.conditions.null_models, 1, MOST_NULL_MODELS)
        within("The number of trials", self.trials, 1, MOST_TRIALS)


def usual_edges(vertices: int) -> int:
    return min(2 * vertices, vertices * (vertices - 1) // 2)


def trials_for(space: Space, wanted: int | None) -> int:
    """The number of trials to run, which never exceeds the number of different pipelines."""
    if space.sampler not in SAMPLERS:
        raise unknown("sampler", space.sampler, SAMPLERS)
    if space.sampler != "grid":
        return int(min(space.size, USUAL_TRIALS if wanted is None else wanted))
    if space.ranges:
        raise InputError(f"A grid cannot cover the range of {space.ranges[0]}. List its values, or use --sampler tpe.")
    if wanted is not None:
        raise InputError("A grid runs every pipeline. --trials goes with --sampler tpe or random.")
    return int(space.size)


def within(what: str, value: float, low: float, high: float, advice: str = "") -> None:
    if not low <= value <= high:
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {value}. {advice}".strip())


def default_name(stem: str, identity: str) -> str:
    """A few digits of the hash keep two files called scopus.csv apart."""
    safe = re.sub(r"[^\w.+-]+", "-", stem)[:60].strip(".+-")
    return f"{safe or 'corpus'}-{identity[:6]}"
