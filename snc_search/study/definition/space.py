"""The methods and settings that a search may try, as users write them in TOML."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import product
from math import inf, prod
from pathlib import Path
from typing import Any

from snc_search.errors import InputError, unknown
from snc_search.methods import STAGES, Method, find, spelled
from snc_search.study.definition.objective import CONSTRAINTS, Constraint
from snc_search.study.definition.pipeline import Pipeline, Step, setting
from snc_search.text.language import MINILM

BUILT_IN = {path.stem: path for path in sorted((Path(__file__).parent / "spaces").glob("*.toml"))}
AXES = {f"{stage}s": stage for stage in STAGES}
WHEN_NAMED = {"keybert": {"model": MINILM}, "lmrank": {"model": MINILM}}  # the paper's models take far longer
REQUIREMENTS = [f"require_{each.name}" for each in CONSTRAINTS]


@dataclass(frozen=True)
class Range:
    """Numbers from low to high, both included, drawn evenly or on a logarithmic scale."""

    low: int | float
    high: int | float
    log: bool = False


@dataclass(frozen=True)
class Option:
    """A method, with the values to try for each of its parameters."""

    stage: str
    name: str
    choices: dict[str, list[Any] | Range]

    @property
    def size(self) -> float:
        return prod(map(_size, self.choices.values()))

    def varies(self, key: str) -> bool:
        return _size(self.choices.get(key, [])) > 1

    def steps(self) -> list[Step]:
        lists = {key: values for key, values in self.choices.items() if isinstance(values, list)}
        return [
            Step.of(self.stage, self.name, **dict(zip(lists, each, strict=True))) for each in product(*lists.values())
        ]


def _size(values: list[Any] | Range) -> float:
    if isinstance(values, list):
        return len(values)
    return values.high - values.low + 1 if isinstance(values.low, int) else inf


@dataclass(frozen=True)
class Space:
    """The options of each stage, which constraints a winner must meet, and how trials are drawn."""

    axes: dict[str, list[Option]]
    require_full: bool
    sampler: str
    require_supported: bool = False

    @property
    def constraints(self) -> list[Constraint]:
        """In the order in which they decide the rank."""
        return [each for each in CONSTRAINTS if getattr(self, f"require_{each.name}")]

    @property
    def size(self) -> float:
        return prod(sum(option.size for option in options) for options in self.axes.values())

    def needs(self, need: str) -> bool:
        return any(need in find(stage, option.name).needs for stage, axis in self.axes.items() for option in axis)

    @property
    def ranges(self) -> list[str]:
        options = (option for axis in self.axes.values() for option in axis)
        return [
            f"{each.name}.{key}"
            for each in options
            for key, values in each.choices.items()
            if isinstance(values, Range)
        ]

    def describe(self, pipeline: Pipeline) -> str:
        """A short name for a pipeline, with only the settings that vary in this space."""
        parts = []
        for step in pipeline:
            options = {option.name: option for option in self.axes[step.stage]}
            option = options.get(step.name)
            varied = ", ".join(setting(key, value) for key, value in step.values if option and option.varies(key))
            if varied or step.stage != "selection" or len(options) > 1:
                parts.append(f"{step.name}({varied})" if varied else step.name)
        return " / ".join(parts)

    def with_models(self, replacements: Mapping[str, str]) -> Space:
        """Swap some models for others."""

        def swapped(option: Option) -> Option:
            models = option.choices.get("model")
            if not isinstance(models, list):
                return option
            others = list(dict.fromkeys(replacements.get(model, model) for model in models))
            return replace(option, choices=option.choices | {"model": others})

        return replace(self, axes={stage: list(map(swapped, options)) for stage, options in self.axes.items()})

    def with_axis(self, stage: str, names: str | Iterable[str]) -> Space:
        """Replace an axis. A method that the space already has keeps its settings."""
        names = [name.strip() for name in (names.split(",") if isinstance(names, str) else names)]
        present = {option.name: option for option in self.axes[stage]}
        options = _axis(stage, {name: WHEN_NAMED.get(name.lower(), {}) for name in names if name})
        return replace(self, axes=self.axes | {stage: [present.get(each.name, each) for each in options]})


def load_space(source: str | Path | Mapping[str, Any]) -> Space:
    """Read a built-in space, a TOML file or the same structure as a dict, and check every part of it."""
    written = source if isinstance(source, Mapping) else _read(source)
    for key in written:
        if key not in (*AXES, *REQUIREMENTS, "sampler"):
            raise unknown("key in the space", key, (*AXES, *REQUIREMENTS, "sampler"))
    written = _read("default") | dict(written)
    for key in REQUIREMENTS:
        if not isinstance(written[key], bool):
            raise InputError(f"In the space, {key} must be true or false.")
    axes = {stage: _axis(stage, written[axis]) for axis, stage in AXES.items()}
    return Space(axes, sampler=written["sampler"], **{key: written[key] for key in REQUIREMENTS})


def _read(source: str | Path) -> dict[str, Any]:
    path = BUILT_IN.get(str(source), Path(source))
    if not path.is_file():
        raise unknown("space", str(source), [*BUILT_IN, "the path of a TOML file"])
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None


def _axis(stage: str, written: Any) -> list[Option]:
    if isinstance(written, list | tuple) and all(isinstance(name, str) for name in written):
        written = {name: {} for name in written}
    if not (written and isinstance(written, Mapping) and all(isinstance(each, Mapping) for each in written.values())):
        raise InputError(f"Give {stage}s as a list of one or more names, or as a table with each one's parameters.")
    named: dict[str, Mapping[str, Any]] = {}
    for name, settings in written.items():
        if named.setdefault(spelled(stage, name), settings) != settings:
            raise InputError(f"The space has the {stage} {name} twice. List all its values under one name.")
    return [_option(stage, name, settings) for name, settings in named.items()]


def _option(stage: str, name: str, settings: Mapping[str, Any]) -> Option:
    method = find(stage, name)
    choices: dict[str, list[Any] | Range] = {key: [each.default] for key, each in method.parameters.items()}
    try:
        for key, written in settings.items():
            choices[key] = (_range if isinstance(written, Mapping) else _list)(method, key, written)
    except InputError as error:
        raise InputError(f"In the {stage} {name}: {error}") from None
    return Option(stage, name, choices)


def _list(method: Method, key: str, written: Any) -> list[Any]:
    values = written if isinstance(written, list) else [written]
    if not values:
        raise InputError(f"{key} has an empty list of values.")
    return list(dict.fromkeys(method.checked(key, value) for value in values))


def _range(method: Method, key: str, written: Mapping[str, Any]) -> Range:
    if written.keys() - {"log"} != {"low", "high"}:
        raise InputError(f"Write a range as {key} = {{ low = 1, high = 5 }}, with log = true if you like.")
    low, high, log = (
        method.checked(key, written["low"]),
        method.checked(key, written["high"]),
        bool(written.get("log")),
    )
    if type(low) not in (int, float) or low >= high or (log and low <= 0):
        raise InputError(f"The range of {key} needs numbers with low < high, and low > 0 if log = true.")
    return Range(low, high, log)
