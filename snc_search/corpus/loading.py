"""From what the user names to a Corpus."""

from collections import Counter
from collections.abc import Container, Iterable
from pathlib import Path
from typing import Any

from snc_search.corpus import limits
from snc_search.corpus.cleaning.keywords import keywords_source
from snc_search.corpus.cleaning.record import Record
from snc_search.corpus.cleaning.records import cells_of, records_of
from snc_search.corpus.corpus import Corpus, Dropped
from snc_search.corpus.documents import documents_of
from snc_search.corpus.filters import Filters
from snc_search.corpus.inspection import Inspection, ReadingCounts
from snc_search.corpus.languages import language_code
from snc_search.corpus.options import ReadOptions
from snc_search.corpus.provenance import Provenance
from snc_search.corpus.readers.columns import Layout, layout_of
from snc_search.corpus.readers.formats import errors_prefixed
from snc_search.corpus.readers.sources import folder_named, listed_sources, source_name, tables_of
from snc_search.corpus.readers.table import Table
from snc_search.errors import InputError


def load(*sources: Any, **options: Any) -> Corpus:
    return read(sources, ReadOptions.of(options)).corpus


def read(sources: Iterable[Any], options: ReadOptions, besides: Container[Path] = ()) -> Inspection:
    """Read, clean and merge files, folders, DataFrames and lists of texts, or one named corpus.

    Files that are in `besides` are no part of a folder.
    """
    sources, language, filters = listed_sources(sources), language_code(options.language), Filters.of(options)
    counts, provenance, size = ReadingCounts(), Provenance(), 0
    records: list[Record] = []
    broken: list[Dropped] = []
    credits: dict[str, None] = {}
    for source in sources:
        folder = folder_named(source)
        for name, table, credit in tables_of(source, sources, options, counts.noted, besides):
            file = provenance.file_name(name, folder)
            with errors_prefixed(name):
                layout = _layout(table, options, counts)
                found = list(records_of(table, layout, file, counts.cleaned))
                if not (options.from_keywords or table.is_one_document):
                    _refuse_keywords_alone(found)
            provenance.add(file, folder, table, layout, found)
            records += found
            broken += [Dropped(*entry, file, "broken syntax, not read") for entry in table.broken]
            if any(record.keyphrases for record in found):
                credits[credit or layout.gold_source or keywords_source(cells_of(table, layout, "keywords"))] = None
            size += sum(len(record.body) for record in found)
            limits.refuse_past(limits.DOCUMENTS, len(records), "records", "The corpus", "Use a sample of it.")
            limits.refuse_past(limits.CORPUS_CHARACTERS, size, "characters", "The corpus", "Use a sample of it.")
    if not any(record.text or (options.from_keywords and record.keyphrases) for record in records):
        raise InputError(
            f"There is no text in {', '.join(map(source_name, sources))}: {len(records)} records were found."
        )
    documents, dropped = documents_of(records, filters, options.window, language, counts)
    corpus = Corpus(
        name=source_name(sources[0]) + (f"+{len(sources) - 1}" if len(sources) > 1 else ""),
        documents=documents,
        gold_source="; ".join(filter(None, credits)),
        dropped=(*broken, *dropped),
        sources=provenance.sources,
        text_parts=provenance.text_parts(counts.window),
        filters=filters.description,
    )
    return Inspection(corpus, counts)


def column_names(sources: Iterable[Any], options: ReadOptions) -> list[str]:
    sources = listed_sources(sources)
    tables = (table for source in sources for _, table, _ in tables_of(source, sources, options, Counter(), ()))
    return list(dict.fromkeys(name for table in tables if not table.is_one_document for name in table.columns))


def _layout(table: Table, options: ReadOptions, counts: ReadingCounts) -> Layout:
    counts.noted += table.noted
    limits.refuse_past(limits.DOCUMENTS, len(table), "records", "It", "Use a sample of it.")
    if not len(table):
        return Layout()
    layout = layout_of(table, options.columns, options.grouping_field)
    counts.noted.update(f"the column {name!r} holds prose too, and is read only with --text" for name in layout.unread)
    size = sum(len(cell) for name in layout.roles.get("text", []) for cell in table.columns[name])
    limits.refuse_past(limits.CORPUS_CHARACTERS, size, "characters", "Its text", "Use a sample of it.")
    named = table.format in layout.database or layout.database.endswith(table.format)
    counts.formats[layout.database if named else f"{layout.database} {table.format}".strip()] = layout.roles
    return layout


def _refuse_keywords_alone(records: list[Record]) -> None:
    if not any(each.text for each in records) and any(each.keyphrases for each in records):
        raise InputError("It has keywords, but no text. Map them with --from-keywords, or name a column with --text.")
