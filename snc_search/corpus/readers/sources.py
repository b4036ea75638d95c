"""What the user names, as tables: files, folders, DataFrames, lists of texts and named corpora."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from snc_search.corpus.corpus import MODEL_LABELLED
from snc_search.corpus.datasets.benchmarks import BENCHMARKS, benchmark
from snc_search.corpus.limits import limited
from snc_search.corpus.options import ReadOptions
from snc_search.corpus.readers.dataframes import read_dataframe
from snc_search.corpus.readers.folders import MANY_FILES, read_folder
from snc_search.corpus.readers.formats import errors_prefixed, read_file
from snc_search.corpus.readers.json_records import table_of_items
from snc_search.corpus.readers.metadata import with_standard_metadata
from snc_search.corpus.readers.table import Table
from snc_search.errors import InputError, did_you_mean

EXAMPLE = Path(__file__).parents[1] / "datasets" / "example.jsonl"


def listed_sources(sources: Iterable[Any]) -> list[Any]:
    """A list holds sources if they are paths or tables, and otherwise it is one: a list of texts."""
    found: list[Any] = []
    for source in sources:
        if isinstance(source, pd.Series) and not _are_sources(source.tolist()):
            source = source.to_frame("text")
        if not isinstance(source, str | PathLike | pd.DataFrame):
            if not isinstance(source, Iterable) or isinstance(source, bytes | dict):
                raise InputError(f"A corpus is a path, a DataFrame or a list of texts, not {type(source).__name__}.")
            source = list(limited(source))
        found += source if isinstance(source, list) and _are_sources(source) else [source]
    if not found:
        raise InputError("Name a corpus: a file, a folder, a benchmark, or `example`.")
    return found


def _are_sources(items: list[Any]) -> bool:
    """A mistyped name among files is a file that is missing, not a text."""
    named_as_file = re.compile(r"(?!http)\S{1,250}\.[a-z]{2,7}").fullmatch
    return any(map(_is_source, items)) and all(_is_source(each) or named_as_file(str(each)) for each in items)


def _is_source(item: Any) -> bool:
    if isinstance(item, str):
        return item in BENCHMARKS or (any(map(str.isalnum, item)) and bool(_existing(item)))
    return isinstance(item, PathLike | pd.DataFrame)


def _existing(name: str | PathLike[str]) -> Path | None:
    for spell in (Path, lambda name: Path(name).expanduser()):
        with suppress(OSError, ValueError, RuntimeError):  # a text may be too long for a name, or start with ~
            if (path := spell(name)).exists():
                return path
    return None


def source_name(source: Any) -> str:
    if isinstance(source, list | pd.DataFrame):
        return "texts"
    return Path(Path(source).resolve().name.removesuffix(".gz")).stem


def folder_named(source: Any) -> Path | None:
    path = None if isinstance(source, list | pd.DataFrame) or source == "example" else _existing(source)
    return path if path and path.is_dir() else None


def tables_of(
    source: Any, sources: list[Any], options: ReadOptions, noted: Counter[str], besides: Container[Path]
) -> Iterator[tuple[Any, Table, str]]:
    """Each table of a source, with its name and who made its keywords."""
    for name, table, credit in _tables_as_read(source, sources, options, noted, besides):
        with errors_prefixed(name):
            table = with_standard_metadata(table, options.columns)
        yield name, table, credit


def _tables_as_read(
    source: Any, sources: list[Any], options: ReadOptions, noted: Counter[str], besides: Container[Path]
) -> Iterator[tuple[Any, Table, str]]:
    if isinstance(source, pd.DataFrame):
        with errors_prefixed("The DataFrame"):
            yield "The DataFrame", read_dataframe(source), ""
    elif isinstance(source, list):
        with errors_prefixed("The list"):
            yield "The list", table_of_items("list", source), ""
    elif folder := folder_named(source):
        for file, table in read_folder(folder, options, noted, besides):
            yield file, table, ""
    elif (path := _existing(source)) and not path.is_dir():
        with errors_prefixed(path):
            yield path, read_file(path, options, root=path.parent if len(sources) >= MANY_FILES else None), ""
    elif source == "example":
        yield source, read_file(EXAMPLE, options), MODEL_LABELLED
    elif source in BENCHMARKS and len(sources) == 1:
        rows = ({"id": each.id, "text": each.text, "keyphrases": each.keyphrases} for each in benchmark(source))
        yield source, table_of_items("benchmark", rows), BENCHMARKS[source]["credit"]
    elif source in BENCHMARKS:
        raise InputError(f"The benchmark {source} cannot be merged with other texts. Use --each to search each.")
    else:
        raise _not_found(str(source))


def _not_found(source: str) -> InputError:
    path, names = Path(source), []
    with suppress(OSError, ValueError):
        names = [each.name for each in path.parent.iterdir()]
    guess = did_you_mean(path.name[:200], names, likeness=0.8)
    built_in = ", ".join(["example", *BENCHMARKS])
    return InputError(f"There is no file or folder {source[:200]!r}.{guess} The built-in corpora are: {built_in}.")
