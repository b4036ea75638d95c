"""The largest input that is accepted."""

from snc_search.errors import InputError

FILE_BYTES = 1_000_000_000
DOCUMENT_CHARACTERS = 5_000_000
CORPUS_CHARACTERS = 150_000_000
DOCUMENTS = 200_000


def refuse_past(limit: int, size: int, unit: str, what: str, remedy: str) -> None:
    if size > limit:
        raise InputError(f"{what} is past the limit of {limit:,} {unit}. {remedy}")
