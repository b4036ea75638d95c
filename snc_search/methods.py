"""The catalogue of methods, and how a method declares itself.

A method is a function whose keyword-only arguments are its parameters. Modules load on first use, so that
listing names stays quick.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import entry_points
from pkgutil import resolve_name
from typing import Any, TypeVar

import msgspec

from snc_search.errors import InputError, unknown

STAGES = ("extractor", "selection", "measure", "detector")

BUILT_IN = {
    "extractor": {
        "tf": "extraction.frequency:tf",
        "tfidf": "extraction.frequency:tfidf",
        "kpminer": "extraction.frequency:kpminer",
        "yake": "extraction.yake:yake",
        "textrank": "extraction.word_graph:textrank",
        "singlerank": "extraction.word_graph:singlerank",
        "positionrank": "extraction.word_graph:positionrank",
        "keybert": "extraction.keybert:keybert",
        "mderank": "extraction.mderank:mderank",
        "lmrank": "extraction.lmrank:lmrank",
    },
    "selection": {
        "sum": "extraction.selection:by_sum",
    },
    "measure": {
        "cf": "weighting.measures:cf",
        "dice": "weighting.measures:dice",
        "jaccard": "weighting.measures:jaccard",
        "cosine": "weighting.measures:cosine",
        "association": "weighting.measures:association",
        "euclidean": "weighting.measures:euclidean",
        "dmd": "weighting.movers:dmd",
    },
    "detector": {
        "cnm": "communities.detectors:cnm",
        "louvain": "communities.detectors:louvain",
        "leiden": "communities.detectors:leiden",
        "flpa": "communities.detectors:flpa",
    },
}

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Method:
    """A stage's function, with what the search must know about it."""

    function: Callable[..., Any]
    version: int = 1
    cost: int = 0
    prepare: Callable[..., Any] | None = None
    labelled: int = 0

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        declared = inspect.signature(self.function, eval_str=True).parameters
        return {name: each for name, each in declared.items() if each.kind is each.KEYWORD_ONLY}

    def checked(self, name: str, value: Any) -> Any:
        """Return a parameter's value as its declared type, or say why it is not valid."""
        if name not in self.parameters:
            raise unknown("parameter", name, self.parameters)
        declared = self.parameters[name].annotation
        try:
            return msgspec.convert(value, Any if declared is inspect.Parameter.empty else declared)
        except msgspec.ValidationError as error:
            choices = msgspec.json.schema(declared).get("enum")
            advice = f" Choose from: {', '.join(map(str, choices))}." if choices else ""
            raise InputError(f"{name} = {value!r} is not valid: {error}.{advice}") from None


def method(**traits: Any) -> Callable[[Function], Function]:
    """Declare the traits of a method that differ from the defaults.

    Keyword Args:
        version: Part of the cache key. Raise it whenever the method's results change.
        cost: Work with a lower cost runs first: 0 for array work, up to 3 for the slowest models.
        prepare: For an extractor that needs a model: a function of the same text and parameters that
            returns the `ModelWork` whose answers become the extractor's second argument.
        labelled: For a supervised extractor: the fewest labelled documents that it needs. It then also gets
            each document's gold keys and a seed, and must score no document with that document's own gold.
    """

    def declare(function: Function) -> Function:
        function.declaration = Method(function, **traits)  # type: ignore[attr-defined]
        return function

    return declare


@cache
def catalogue(stage: str) -> dict[str, str]:
    """Map each method's name to its function's address: ours, then those of installed plug-ins."""
    ours = {name: f"snc_search.{address}" for name, address in BUILT_IN[stage].items()}
    theirs = {point.name: point.value for point in entry_points(group=f"snc_search.{stage}s")}
    return ours | {name: address for name, address in theirs.items() if name not in ours}


@cache
def find(stage: str, name: str) -> Method:
    """Load a method by name."""
    if name not in catalogue(stage):
        raise unknown(stage, name, catalogue(stage))
    function = resolve_name(catalogue(stage)[name])
    return getattr(function, "declaration", None) or Method(function)
