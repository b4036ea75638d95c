"""From what the user names to a Corpus."""

from collections.abc import Container, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from snc_search.corpus import limits
from snc_search.corpus.cleaning.boilerplate import without_boilerplate
from snc_search.corpus.cleaning.duplicates import without_duplicates
from snc_search.corpus.cleaning.keywords import keywords_source
from snc_search.corpus.cleaning.other_languages import in_language
from snc_search.corpus.cleaning.records import Record, cells_of, records_of
from snc_search.corpus.corpus import Corpus, Document, Dropped
from snc_search.corpus.inspection import Inspection, ReadingCounts
from snc_search.corpus.languages import language_code
from snc_search.corpus.options import WINDOWS, ReadOptions
from snc_search.corpus.readers.columns import layout_of
from snc_search.corpus.readers.formats import errors_prefixed
from snc_search.corpus.readers.sources import listed_sources, source_name, tables_of
from snc_search.corpus.readers.table import Table
from snc_search.corpus.windows import in_windows, natural_window
from snc_search.errors import InputError, unknown


def load(*sources: Any, **options: Any) -> Corpus:
    return read(sources, ReadOptions.of(options)).corpus


def read(sources: Iterable[Any], options: ReadOptions, besides: Container[Path] = ()) -> Inspection:
    """Read, clean and merge files, folders, DataFrames and lists of texts, or one named corpus.

    Files that are in `besides` are no part of a folder.
    """
    sources, language = listed_sources(sources), language_code(options.language)
    if options.window not in (None, *WINDOWS):
        raise unknown("--window", str(options.window), WINDOWS)
    counts, size = ReadingCounts(), 0
    records: list[Record] = []
    broken: list[Dropped] = []
    credits: dict[str, None] = {}
    for source in sources:
        for name, table, credit in tables_of(source, sources, options, counts.noted, besides):
            with errors_prefixed(name):
                found, gold_source = _records(table, str(name), options, counts)
            records += found
            broken += [Dropped(*entry, str(name), "broken syntax, not read") for entry in table.broken]
            if any(record.keyphrases for record in found):
                credits[credit or gold_source] = None
            size += sum(len(record.body) for record in found)
            limits.refuse_past(limits.DOCUMENTS, len(records), "records", "The corpus", "Use a sample of it.")
            limits.refuse_past(limits.CORPUS_CHARACTERS, size, "characters", "The corpus", "Use a sample of it.")
    if not any(record.text for record in records):
        raise InputError(
            f"There is no text in {', '.join(map(source_name, sources))}: {len(records)} records were found."
        )
    documents, dropped = _documents(records, options.window, language, counts)
    name = source_name(sources[0]) + (f"+{len(sources) - 1}" if len(sources) > 1 else "")
    return Inspection(Corpus(name, documents, "; ".join(filter(None, credits)), (*broken, *dropped)), counts)


def _records(table: Table, file: str, options: ReadOptions, counts: ReadingCounts) -> tuple[list[Record], str]:
    counts.noted += table.noted
    limits.refuse_past(limits.DOCUMENTS, len(table), "records", "It", "Use a sample of it.")
    if not len(table):
        return [], ""
    layout = layout_of(table, options.columns)
    counts.noted.update(f"the column {name!r} holds prose too, and is read only with --text" for name in layout.unread)
    size = sum(len(cell) for name in layout.roles.get("text", []) for cell in table.columns[name])
    limits.refuse_past(limits.CORPUS_CHARACTERS, size, "characters", "Its text", "Use a sample of it.")
    named = table.format in layout.database or layout.database.endswith(table.format)
    counts.formats[layout.database if named else f"{layout.database} {table.format}".strip()] = layout.roles
    gold_source = layout.gold_source or keywords_source(cells_of(table, layout, "keywords"))
    return list(records_of(table, layout, file, counts.cleaned)), gold_source


def _documents(
    records: list[Record], window: str | None, language: str, counts: ReadingCounts
) -> tuple[tuple[Document, ...], tuple[Dropped, ...]]:
    counts.records = len(records)
    counts.with_abstract = sum(record.has_abstract for record in records)
    counts.with_keywords = sum(bool(record.keyphrases) for record in records)

    records = [each if each.id else replace(each, id=str(number)) for number, each in enumerate(records, 1)]
    empty = [each.dropped("no text") for each in records if not each.text]
    kept, duplicates = without_duplicates([each for each in records if each.text])
    kept = without_boilerplate(kept, counts.cleaned)
    kept, foreign = in_language(_in_units(kept, window, counts), language, counts.cleaned, counts.noted)
    documents = tuple(
        Document(each.id, " ".join(each.text.split()), each.keyphrases, each.title, each.year, each.label)
        for each in kept
    )
    counts.noted["repeated texts, kept"] += len(documents) - len({document.text for document in documents})
    return documents, (*empty, *duplicates, *foreign)


def _in_units(records: list[Record], window: str | None, counts: ReadingCounts) -> list[Record]:
    counts.window = window or natural_window(records)
    if counts.window == "document":
        return records
    counts.noted["keywords of whole texts, not used for their parts"] += sum(bool(each.keyphrases) for each in records)
    units = list(in_windows(records, counts.window))
    limits.refuse_past(limits.DOCUMENTS, len(units), f"{counts.window}s", "The corpus", "Use a larger --window.")
    return units
