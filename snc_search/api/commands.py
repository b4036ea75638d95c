"""The command that repeats a search, for a methods section."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

PRESENTATION = ("name", "periods", "width", "typed_edges")  # they do not define the search
PATHS = ("space", "gold", "thesaurus", "stop_phrases", "spacy_model")


def repeating_command(sources: list[Any], *options: Any) -> tuple[str, ...]:
    """Its words, or none where an input was an object of Python's. Folders are left out: they may name the user."""
    given = {
        field.name: value
        for each in options
        for field in fields(each)
        if field.name not in PRESENTATION and (value := getattr(each, field.name)) is not None
        if isinstance(value, pd.DataFrame | pd.Series) or value != field.default
    }
    files = [*sources, *(given[name] for name in PATHS if name in given)]
    if not all(isinstance(each, str | PathLike) for each in files):
        return ()
    words = ["snc-search", "run", *(Path(each).resolve().name for each in sources)]
    for name, value in given.items():
        words.append(f"--{name.replace('_', '-')}")
        words += [] if value is True else [_typed(name, value)]
    return tuple(words)


def _typed(name: str, value: Any) -> str:
    if name in PATHS or (name == "model" and Path(value).is_dir()):
        return Path(value).name
    if isinstance(value, str) or not isinstance(value, Iterable) or isinstance(value, Mapping):
        return str(value)
    return ("-" if name == "years" else ",").join("" if each is None else str(each) for each in value)
