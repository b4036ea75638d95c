"""One cell of a search: a method and its settings for each stage."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from snc_search.corpus.corpus import Rules
from snc_search.methods import Method, find
from snc_search.text.language import ENGLISH, Language


@dataclass(frozen=True)
class Step:
    """A method with a value for every one of its parameters."""

    stage: str
    name: str
    values: tuple[tuple[str, Any], ...]

    @classmethod
    def of(cls, stage: str, name: str, /, **settings: Any) -> Step:
        declared = find(stage, name).parameters
        return cls(stage, name, tuple((key, settings.get(key, each.default)) for key, each in declared.items()))

    @property
    def method(self) -> Method:
        return find(self.stage, self.name)

    @property
    def settings(self) -> dict[str, Any]:
        return dict(self.values)

    @property
    def identity(self) -> tuple[Any, ...]:
        return self.stage, self.name, self.values, self.method.version, self.method.release

    def __call__(self, *inputs: Any) -> Any:
        return self.method.function(*inputs, **self.settings)

    def __str__(self) -> str:
        """The name, and the settings that are not the method's defaults."""
        declared = self.method.parameters
        changed = ", ".join(f"{key}={value}" for key, value in self.values if value != declared[key].default)
        return f"{self.name}({changed})" if changed else self.name


def setting(key: str, value: Any) -> str:
    return f"{key}={value:.3g}" if isinstance(value, float) else f"{key}={value}"


class Pipeline(NamedTuple):
    extractor: Step
    selection: Step
    measure: Step
    detector: Step

    @property
    def parameters(self) -> dict[str, Any]:
        """Every setting, named like `kpminer.lasf`."""
        return {f"{step.name}.{key}": value for step in self for key, value in step.values}

    def __str__(self) -> str:
        return " / ".join(map(str, self))


@dataclass(frozen=True)
class Conditions:
    """What a search holds fixed, because J cannot compare across it.

    Attributes:
        use_gold: False when too few documents are labelled for hF1 to be part of the objective.
        rules: The user's stop phrases and thesaurus.
        model: Behind the documents' vectors, if it is not the language's usual one. WORDS needs none.
    """

    vertices: int = 50
    edges: int = 100
    seed: int = 2026
    null_models: int = 20
    use_gold: bool = True
    language: Language = ENGLISH
    rules: Rules = ()
    model: str = ""
    from_keywords: bool = False
