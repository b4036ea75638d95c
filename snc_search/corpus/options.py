"""What a user can say about how to read their files."""

from dataclasses import dataclass

WINDOWS = ("document", "paragraph", "sentence", "line")


@dataclass(frozen=True)
class ReadOptions:
    """Each overrides what would be found from the content.

    Attributes:
        text, keywords, id, year, label: Column names.
        window: The unit that counts as a document, and so what counts as occurring together.
    """

    text: str | None = None
    keywords: str | None = None
    id: str | None = None
    year: str | None = None
    label: str | None = None
    separator: str | None = None
    encoding: str | None = None
    language: str = "en"
    window: str | None = None

    @property
    def columns(self) -> dict[str, str]:
        return {role: name for role in ("text", "keywords", "id", "year", "label") if (name := getattr(self, role))}
