"""The command that repeats a search, for a methods section."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any

CHANGEABLE = ("name", "trials", "periods", "width", "typed_edges")  # they do not define the search
PATHS = ("space", "gold", "thesaurus", "stop_phrases", "spacy_model")


def repeating_command(sources: list[Any], *options: Any) -> tuple[str, ...]:
    """Its words, or none where an input was an object of Python's. Folders are left out: they may name the user."""
    given = {
        field.name: value
        for each in options
        for field in fields(each)
        if field.name not in CHANGEABLE and (value := getattr(each, field.name)) is not None
        if field.default is None or value != field.default
    }
    files = [*sources, *(given[name] for name in PATHS if name in given)]
    is_used_up = any(isinstance(value, Iterator) for value in given.values())
    if is_used_up or not all(isinstance(each, str | PathLike) for each in files):
        return ()
    words = ["snc-search", "run", *(_short_path(each, files) for each in sources)]
    for name, value in given.items():
        words.append(f"--{name.replace('_', '-')}")
        if name != "from_keywords":
            words.append(_short_path(value, files) if name in PATHS else _typed(name, value))
    return tuple(words)


def _short_path(path: str | PathLike[str], files: list[Any]) -> str:
    """Its name, with only the folders that tell it from the other files, as in 2020/savedrecs.txt."""
    own, depth = Path(path).absolute().parts, 1
    others = {Path(each).absolute().parts for each in files} - {own}
    while any(other[-depth:] == own[-depth:] for other in others):
        depth += 1
    short = Path(*own[-depth:]).as_posix()
    return f"./{short}" if short.startswith("-") else short


def _typed(name: str, value: Any) -> str:
    if name == "model" and Path(value).is_dir():
        return Path(value).name
    if isinstance(value, str) or not isinstance(value, Iterable):
        return "tab" if value == "\t" else str(value)
    return ("-" if name == "years" else ",").join("" if each is None else str(each) for each in value)
