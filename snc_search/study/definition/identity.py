"""What makes two searches the same. A field that is at its default has no part in it, so new ones can be added."""

from collections.abc import Iterable
from dataclasses import MISSING, fields, is_dataclass
from typing import Any

from snc_search.codec import digest
from snc_search.corpus.corpus import Document
from snc_search.methods import find
from snc_search.study.definition.pipeline import Conditions
from snc_search.study.definition.space import Option, Space

# A later export of the same papers has other citation counts, and is still the same corpus.
DOCUMENT_FIELDS = ("id", "text", "keyphrases", "title", "year", "label")


def identifying_parts(documents: Iterable[Document]) -> list[dict[str, Any]]:
    return [{name: getattr(document, name) for name in DOCUMENT_FIELDS} for document in documents]


def corpus_identity(documents: Iterable[Document]) -> str:
    return digest(identifying_parts(documents))


def search_identity(corpus: str, space: Space, conditions: Conditions) -> str:
    axes = {stage: list(map(_chosen_values, options)) for stage, options in space.axes.items()}
    return digest(corpus, _changed_fields(space) | {"axes": axes}, _changed_fields(conditions))


def _changed_fields(value: Any) -> dict[str, Any]:
    identifying = (each for each in fields(value) if each.metadata.get("identifying", True))
    own = {each.name: (getattr(value, each.name), each.default) for each in identifying}
    return {
        name: _plain(found)
        for name, (found, default) in own.items()
        if default is MISSING or _plain(found) != _plain(default)
    }


def _plain(value: Any) -> Any:
    return _changed_fields(value) if is_dataclass(value) else value


def _chosen_values(option: Option) -> tuple[str, dict[str, Any]]:
    declared = find(option.stage, option.name).parameters
    defaults = {key: [parameter.default] for key, parameter in declared.items()}
    return option.name, {key: values for key, values in option.choices.items() if values != defaults.get(key)}
