"""What a user can say about how to read their files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from snc_search.errors import InputError, unknown

ROLES = ("text", "title", "keywords", "id", "year", "label")
GROUPING_FIELDS = ("file", "source", "type", "year")
WINDOWS = ("document", "paragraph", "sentence", "line")


@dataclass(frozen=True)
class ReadOptions:
    """Each overrides what would be found from the content.

    Attributes:
        text, title, keywords, id, year, label: Column names.
        window: The unit that counts as a document, and so what counts as occurring together.
        years: Those to keep: "2010-2024", "2010-", "-2015", a year, or a pair in which None is an open end.
        types: The document types to keep, as a list or with commas between them.
        groups: Another name for `label`. Either may be file, source, type or year, if no column has that name.
        from_keywords: Keep the records that have keywords, with or without a text.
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
    years: str | int | Sequence[int | None] | None = None
    types: str | Sequence[str] | None = None
    groups: str | None = None
    from_keywords: bool = False

    def __post_init__(self) -> None:
        if self.window not in (None, *WINDOWS):
            raise unknown("--window", str(self.window), WINDOWS)
        if self.from_keywords not in (True, False, None):
            raise InputError(f"from_keywords takes True or False, not {self.from_keywords!r}.")
        if self.from_keywords and self.window not in (None, "document"):
            raise InputError("Keywords describe whole texts, so --from-keywords does not go with --window.")
        if self.label and self.groups and self.label.lower() != self.groups.lower():
            raise InputError("--groups is another name for --label. Give only one of them.")

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        if strangers := options.keys() - cls.__dataclass_fields__:
            raise InputError(f"Unknown option {min(strangers)!r}. See help() on the function that you called.")
        names = {name: value for name, value in options.items() if name not in ("years", "types", "from_keywords")}
        for name, value in names.items():
            if not isinstance(value, str | int | None):
                raise InputError(f"The option {name} takes a name, not {type(value).__name__}.")
        # A DataFrame's columns may be numbers.
        return cls(**{**options, **{name: str(value) for name, value in names.items() if isinstance(value, int)}})

    @property
    def grouping_field(self) -> str:
        """The field of a document that the groups are named after, if they are."""
        name = (self.groups or self.label or "").strip().lower()
        return name if name in GROUPING_FIELDS else ""

    @property
    def columns(self) -> dict[str, str]:
        """The columns that each table must have, by role."""
        names = {role: getattr(self, role) for role in ROLES}
        names["label"] = None if self.grouping_field else self.groups or self.label
        return {role: name for role, name in names.items() if name}
