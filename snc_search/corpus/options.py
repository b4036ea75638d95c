"""What a user can say about how to read their files."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from snc_search.errors import InputError

ROLES = ("text", "title", "keywords", "id", "year", "label")
WINDOWS = ("document", "paragraph", "sentence", "line")


@dataclass(frozen=True)
class ReadOptions:
    """Each overrides what would be found from the content.

    Attributes:
        text, title, keywords, id, year, label: Column names.
        window: The unit that counts as a document, and so what counts as occurring together.
    """

    text: str | None = None
    title: str | None = None
    keywords: str | None = None
    id: str | None = None
    year: str | None = None
    label: str | None = None
    sheet: str | None = None
    separator: str | None = None
    encoding: str | None = None
    language: str = "en"
    window: str | None = None

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        if strangers := options.keys() - cls.__dataclass_fields__:
            raise InputError(f"Unknown option {min(strangers)!r}. See help() on the function that you called.")
        for name, value in options.items():
            if not isinstance(value, str | int | None):
                raise InputError(f"The option {name} takes a name, not {type(value).__name__}.")
        # A DataFrame's columns may be numbers.
        return cls(**{name: str(value) if isinstance(value, int) else value for name, value in options.items()})

    @property
    def columns(self) -> dict[str, str]:
        return {role: name for role in ROLES if (name := getattr(self, role))}
