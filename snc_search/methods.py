"""The catalogue of methods, and how a method declares itself.

A method is a function whose keyword-only arguments are its parameters. Modules load on first use, so that
listing names stays quick.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from pkgutil import resolve_name
from typing import Any

import msgspec

from snc_search.errors import InputError, unknown

STAGES = ("extractor", "selection", "measure", "detector")

NEEDS = {
    "tags": "An extractor reads parts of speech.",
    "dependencies": "An extractor reads noun chunks or dependencies.",
    "gold": "An extractor also gets each document's gold keys and a seed, and scores no document with its own gold.",
    "keywords": "An extractor reads the authors' keywords in place of the text.",
    "vectors": "A selection or a measure also gets the `DocumentVectors`.",
    "wordnet": "A measure also gets WordNet's folder.",
}

BUILT_IN = {
    "extractor": {
        "tf": "extraction.extractors.frequency:tf",
        "tfidf": "extraction.extractors.frequency:tfidf",
        "kpminer": "extraction.extractors.frequency:kpminer",
        "yake": "extraction.extractors.yake:yake",
        "textrank": "extraction.extractors.word_graph:textrank",
        "singlerank": "extraction.extractors.word_graph:singlerank",
        "positionrank": "extraction.extractors.word_graph:positionrank",
        "keybert": "extraction.extractors.keybert:keybert",
        "mderank": "extraction.extractors.mderank:mderank",
        "lmrank": "extraction.extractors.lmrank:lmrank",
        "shgrs": "shgrs.methods:shgrs",
        "keywords": "extraction.extractors.keywords:keywords",
        "pretrained": "extraction.extractors.pretrained.extractor:pretrained",
        "learned": "extraction.extractors.learned.extractor:learned",
    },
    "selection": {
        "cover": "extraction.selection.cover:cover",
        "sum": "extraction.selection.by_sum:by_sum",
        "top": "extraction.selection.top:by_top",
    },
    "measure": {
        "context": "weighting.context:context",
        "cf": "weighting.measures:cf",
        "dice": "weighting.measures:dice",
        "jaccard": "weighting.measures:jaccard",
        "cosine": "weighting.measures:cosine",
        "association": "weighting.measures:association",
        "euclidean": "weighting.measures:euclidean",
        "dmd": "weighting.movers:dmd",
        "mfssr": "shgrs.methods:mfssr",
    },
    "detector": {
        "cnm": "communities.detectors:cnm",
        "louvain": "communities.detectors:louvain",
        "leiden": "communities.detectors:leiden",
        "flpa": "communities.detectors:flpa",
        "leidenalg": "communities.leidenalg_detector:leidenalg",
    },
}

PKE_MODELS = [
    *("pke:TopicRank", "pke:MultipartiteRank", "pke:TopicalPageRank", "pke:FirstPhrases", "pke:TfIdf"),
    *("pke:KPMiner", "pke:YAKE", "pke:TextRank", "pke:SingleRank", "pke:PositionRank"),
]


@dataclass(frozen=True)
class Method:
    """A stage's function, with what the search must know about it."""

    function: Callable[..., Any]
    version: int = 1
    cost: int = 0
    prepare: Callable[..., Any] | None = None
    needs: tuple[str, ...] = ("tags",)
    release: str = ""  # of the package that it comes from, if that is not ours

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


def method[Function: Callable[..., Any]](**traits: Any) -> Callable[[Function], Function]:
    """Declare the traits of a method that differ from the defaults.

    Keyword Args:
        version: Part of the cache key. Raise it whenever the method's results change.
        cost: Work with a lower cost runs first: 0 for array work, up to 3 for the slowest models.
        prepare: For an extractor that needs a model: a function of the same text and parameters that
            returns the `ModelWork` whose answers become the extractor's second argument, or None for no answers.
        needs: What it cannot work without, from NEEDS. Where one is missing, its trials are skipped with the reason.
            An extractor that says nothing needs tags.
    """

    for need in set(traits.get("needs", ())) - set(NEEDS):
        raise unknown("need", need, NEEDS)

    def declare(function: Function) -> Function:
        function.declaration = Method(function, **traits)  # type: ignore[attr-defined]
        return function

    return declare


@cache
def catalogue(stage: str) -> dict[str, str]:
    """Map each method's name to its function's address: ours, then those of installed plug-ins."""
    ours = {name: f"snc_search.{address}" for name, address in BUILT_IN[stage].items()}
    return ours | {name: point.value for name, point in _plug_ins(stage).items()}


@cache
def _plug_ins(stage: str) -> dict[str, EntryPoint]:
    points = entry_points(group=f"snc_search.{stage}s")
    return {point.name: point for point in points if point.name not in BUILT_IN[stage]}


def spelled(stage: str, name: str) -> str:
    """A method's name in its own letter case."""
    known = [*catalogue(stage), *(PKE_MODELS if stage == "extractor" else [])]
    for each in known:
        if each.lower() == name.lower():
            return each
    raise unknown(stage, name, PKE_MODELS if name.startswith("pke:") else catalogue(stage))


@cache
def find(stage: str, name: str) -> Method:
    """Load a method by name."""
    name = spelled(stage, name)
    if name in PKE_MODELS:
        return resolve_name("snc_search.extraction.extractors.pke_models:adapted")(name.removeprefix("pke:"))
    try:
        function = resolve_name(catalogue(stage)[name])
    except (ImportError, AttributeError) as error:
        raise InputError(f"The {stage} {name!r} cannot be loaded: {error}. Reinstall its package.") from error
    declared = getattr(function, "declaration", None) or Method(function)
    point = _plug_ins(stage).get(name)
    return replace(declared, release=point.dist.version) if point and point.dist else declared


def method_table() -> str:
    """Every method with its parameters, in Markdown."""
    lines = ["| Stage | Name | What it does | Parameters |", "|---|---|---|---|"]
    for stage in STAGES:
        for name in catalogue(stage):
            parameters = "; ".join(map(_described, find(stage, name).parameters.values()))
            lines.append(f"| {stage} | `{name}` | {find(stage, name).summary} | {parameters} |")
    return "\n".join(lines)


def _described(parameter: inspect.Parameter) -> str:
    meaning = next((each.description for each in getattr(parameter.annotation, "__metadata__", ())), None)
    setting = f"`{parameter.name} = {msgspec.json.encode(parameter.default).decode()}`"
    return f"{setting} {meaning.rstrip('.')}" if meaning else setting
