"""From what the user names to a Corpus."""

import re
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from snc_search.corpus import limits
from snc_search.corpus.benchmarks import BENCHMARKS, benchmark
from snc_search.corpus.columns import layout_of
from snc_search.corpus.corpus import MODEL_LABELLED, Corpus, Document
from snc_search.corpus.formats import MANY_FILES, files_in, naming, read_file
from snc_search.corpus.languages import check_language, language_code
from snc_search.corpus.options import WINDOWS, ReadOptions
from snc_search.corpus.reading import Account, Reading
from snc_search.corpus.records import Record, records_of, without_duplicates
from snc_search.corpus.structured import data_frame
from snc_search.corpus.table import Table
from snc_search.corpus.windows import in_windows, natural_window
from snc_search.errors import InputError, unknown

EXAMPLE = Path(__file__).parent / "example.jsonl"


def load(*sources: Any, **options: Any) -> Corpus:
    return read(sources, ReadOptions.of(options)).corpus


def read(sources: Iterable[Any], options: ReadOptions, besides: Container[Path] = ()) -> Reading:
    """Read, clean and merge files, folders, DataFrames and lists of texts, or one named corpus.

    Files that are in `besides` are no part of a folder.
    """
    sources, language = _flattened(sources), language_code(options.language)
    if options.window not in (None, *WINDOWS):
        raise unknown("--window", str(options.window), WINDOWS)
    account = Account()
    records: list[Record] = []
    credits: dict[str, None] = {}
    for source in sources:
        for name, table, credit in _tables(source, sources, options, account, besides):
            with naming(name):
                found, gold_source = _records(table, options, account)
            records += found
            credits[(credit or gold_source) * any(record.keyphrases for record in found)] = None
            limits.refuse_past(limits.DOCUMENTS, len(records), "records", "The corpus", "Use a sample of it.")
    documents = _documents(records, options.window, account)
    if not documents:
        raise InputError(f"There is no text in {', '.join(map(_name, sources))}: {len(records)} records were found.")
    check_language([document.text for document in documents], language)
    name = _name(sources[0]) + (f"+{len(sources) - 1}" if len(sources) > 1 else "")
    return Reading(Corpus(name, documents, "; ".join(filter(None, credits))), account)


def _flattened(sources: Iterable[Any]) -> list[Any]:
    """A list holds sources if they are paths or tables, and otherwise it is one: a list of texts."""
    found: list[Any] = []
    for source in sources:
        if not isinstance(source, str | PathLike | pd.DataFrame):
            if not isinstance(source, Iterable) or isinstance(source, bytes | dict):
                raise InputError(f"A corpus is a path, a DataFrame or a list of texts, not {type(source).__name__}.")
            source = list(source)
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


def _name(source: Any) -> str:
    if isinstance(source, list | pd.DataFrame):
        return "texts"
    return Path(Path(source).resolve().name.removesuffix(".gz")).stem


def _tables(
    source: Any, sources: list[Any], options: ReadOptions, account: Account, besides: Container[Path]
) -> Iterator[tuple[Any, Table, str]]:
    """Each table of a source, with its name and who made its keywords."""
    if isinstance(source, pd.DataFrame):
        yield "The DataFrame", data_frame(source), ""
    elif isinstance(source, list):
        rows = (item if isinstance(item, dict) else {"text": item} for item in source)
        yield "The list", Table.of_records("list", rows), ""
    elif (path := _existing(source)) and path.is_dir() and source != "example":
        files, others = files_in(path, besides)
        account.noted["other files, not read"] += others
        for file in files:
            with naming(file):
                yield file, read_file(file, options, root=path), ""
    elif path and not path.is_dir():
        with naming(path):
            yield path, read_file(path, options, root=path.parent if len(sources) >= MANY_FILES else None), ""
    elif source == "example":
        yield source, read_file(EXAMPLE, options), MODEL_LABELLED
    elif source in BENCHMARKS and len(sources) == 1:
        yield (
            source,
            Table.of_records("benchmark", map(vars, benchmark(source))),
            BENCHMARKS[source]["credit"],
        )
    elif source in BENCHMARKS:
        raise InputError(f"The benchmark {source} cannot be merged with other texts. Use --each to search each.")
    else:
        raise InputError(
            f"There is no file or folder {str(source)[:200]!r}. Built in are: example, {', '.join(BENCHMARKS)}."
        )


def _records(table: Table, options: ReadOptions, account: Account) -> tuple[list[Record], str]:
    account.noted += table.noted
    limits.refuse_past(limits.DOCUMENTS, len(table), "records", "It", "Use a sample of it.")
    if not len(table):
        return [], ""
    layout = layout_of(table, options.columns)
    size = sum(len(cell) for name in layout.roles.get("text", []) for cell in table.columns[name])
    limits.refuse_past(limits.CORPUS_CHARACTERS, size, "characters", "Its text", "Use a sample of it.")
    named = table.format in layout.database or layout.database.endswith(table.format)
    account.formats[layout.database if named else f"{layout.database} {table.format}".strip()] = layout.roles
    return list(records_of(table, layout, account.cleaned)), layout.gold_source


def _documents(records: list[Record], window: str | None, account: Account) -> tuple[Document, ...]:
    account.records = len(records)
    account.with_abstract = sum(record.has_abstract for record in records)
    account.with_keywords = sum(bool(record.keyphrases) for record in records)
    size = sum(len(record.body) for record in records)
    limits.refuse_past(limits.CORPUS_CHARACTERS, size, "characters", "The corpus", "Use a sample of it.")

    with_text = [
        each if each.id else replace(each, id=str(number)) for number, each in enumerate(records, 1) if each.text
    ]
    kept = without_duplicates(with_text)
    account.dropped.update({"no text": len(records) - len(with_text), "duplicate records": len(with_text) - len(kept)})
    account.window = window or natural_window(kept)
    if account.window != "document":
        account.noted["keywords of whole texts, not used for their parts"] += sum(
            bool(each.keyphrases) for each in kept
        )
        kept = list(in_windows(kept, account.window))
        limits.refuse_past(limits.DOCUMENTS, len(kept), f"{account.window}s", "The corpus", "Use a larger --window.")
    documents = tuple(
        Document(each.id, " ".join(each.text.split()), each.keyphrases, each.title, each.year, each.label)
        for each in kept
    )
    account.noted["repeated texts, kept"] += len(documents) - len({document.text for document in documents})
    return documents
