"""All that a page may ask for. None of it can name a path or a server."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @property
    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)


class Reading(Options):
    text: str | None = None
    title: str | None = None
    keywords: str | None = None
    year: str | None = None
    groups: str | None = None
    sheet: str | None = None
    separator: str | None = None
    encoding: str | None = None
    language: str | None = None
    window: str | None = None
    years: str | None = None
    types: str | None = None
    from_keywords: bool | None = None


class Search(Reading):
    vertices: int | None = None
    periods: str | None = None
    width: float | None = None


class Edit(Options):
    thesaurus: dict[str, str] | None = None
    add: list[str] | None = None
    refuse: list[str] | None = None
    names: dict[str, str] | None = None
    move: dict[str, tuple[float, float]] | None = None
    themes: int | None = None
    refill: bool | None = None
    undo: bool | None = None


class Names(Options):
    names: list[str]
