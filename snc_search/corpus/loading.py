"""From what the user names to a Corpus."""

from collections.abc import Container, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from snc_search.corpus import limits
from snc_search.corpus.cleaning.records import Record, records_of, without_duplicates
from snc_search.corpus.corpus import Corpus, Document
from snc_search.corpus.inspection import Account, Inspection
from snc_search.corpus.languages import check_language, language_code
from snc_search.corpus.options import WINDOWS, ReadOptions
from snc_search.corpus.readers.columns import layout_of
from snc_search.corpus.readers.formats import naming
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
    account = Account()
    records: list[Record] = []
    credits: dict[str, None] = {}
    for source in sources:
        for name, table, credit in tables_of(source, sources, options, account.noted, besides):
            with naming(name):
                found, gold_source = _records(table, options, account)
            records += found
            credits[(credit or gold_source) * any(record.keyphrases for record in found)] = None
            limits.refuse_past(limits.DOCUMENTS, len(records), "records", "The corpus", "Use a sample of it.")
    documents = _documents(records, options.window, account)
    if not documents:
        raise InputError(
            f"There is no text in {', '.join(map(source_name, sources))}: {len(records)} records were found."
        )
    check_language([document.text for document in documents], language)
    name = source_name(sources[0]) + (f"+{len(sources) - 1}" if len(sources) > 1 else "")
    return Inspection(Corpus(name, documents, "; ".join(filter(None, credits))), account)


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
