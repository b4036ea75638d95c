"""The largest input that is accepted."""

from collections.abc import Iterable, Iterator

from snc_search.errors import InputError

FILE_BYTES = 1_000_000_000
DOCUMENT_CHARACTERS = 5_000_000
CORPUS_CHARACTERS = 150_000_000
DOCUMENTS = 200_000
CELLS = 50_000_000
NESTING = 100  # Reddit takes five levels for each reply to a reply


class LimitError(InputError):
    """The input is too large, whatever else is in it."""


def refuse_past(limit: int, size: int, unit: str, what: str, remedy: str) -> None:
    if size > limit:
        raise LimitError(f"{what} is past the limit of {limit:,} {unit}. {remedy}")


def check_bytes(size: int) -> None:
    refuse_past(FILE_BYTES, size, "bytes, unpacked", "The file", "Export fewer records or fields.")


def check_characters(size: int) -> None:
    refuse_past(DOCUMENT_CHARACTERS, size, "characters", "The document", "Split it up.")


def check_records(count: int) -> None:
    refuse_past(DOCUMENTS, count, "records", "It", "Use a sample of it.")


def check_cells(count: int) -> None:
    refuse_past(CELLS, count, "cells", "Its table", "Keep only the columns that you need.")


def check_nesting(depth: int) -> None:
    refuse_past(NESTING, depth, "levels", "Its nesting", "Save the records as a flat table.")


def limited[T](records: Iterable[T]) -> Iterator[T]:
    """The records, up to the first that is one too many."""
    for count, record in enumerate(records, 1):
        check_records(count)
        yield record
