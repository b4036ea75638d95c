"""A file as a table. Its content decides the format."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import pandas as pd

from snc_search.corpus import limits
from snc_search.corpus.options import ReadOptions
from snc_search.corpus.readers import unread_formats as unread
from snc_search.corpus.readers.csv_text import read_csv
from snc_search.corpus.readers.dataframes import read_parquet
from snc_search.corpus.readers.decoding import decode, read_blocks, read_bytes
from snc_search.corpus.readers.excel import read_workbook
from snc_search.corpus.readers.input_file import InputFile
from snc_search.corpus.readers.pdf import pdf_text
from snc_search.corpus.readers.reference_lists import without_reference_lists
from snc_search.corpus.readers.subtitles import is_transcript, spoken_passages
from snc_search.corpus.readers.table import Table, plain_name
from snc_search.corpus.readers.tag_value import known_layout, read_tag_value
from snc_search.corpus.readers.text_formats import read_text
from snc_search.corpus.readers.word import word_text
from snc_search.errors import InputError

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
WORD_BYTES_A_CHARACTER = 40  # at the most, with markup
TRIAL_BLOCKS = (16, 128)  # at these sizes, in megabytes, the first half is read on trial


def read_file(path: Path, options: ReadOptions, root: Path | None = None) -> Table:
    file, blocks = InputFile(path, options, root), []
    for block in read_blocks(path):
        blocks.append(block)
        if len(blocks) in TRIAL_BLOCKS:
            _refuse_by_opening(b"".join(blocks[: len(blocks) // 2]), file)
    content = b"".join(blocks)
    blocks.clear()
    if content.startswith(b"PAR1"):
        return read_parquet(content)
    if re.match(rb"\s*%PDF-", content) or (file.suffix == ".pdf" and b"%PDF-" in content[:1024]):
        noted: Counter[str] = Counter()
        return _read_paged("PDF", pdf_text(content, noted), file, noted)
    if content.startswith((ZIP, OLD_OFFICE)):
        if _is_word_file(content):
            return _read_paged("Word", word_text(content), file, Counter())
        return read_workbook(content, file.chosen, options.sheet)
    unread.refuse_by_first_bytes(content)
    if file.suffix == ".pdf" and b"\0" in content:
        raise InputError("It is a PDF that is damaged: its beginning is missing. Download or save it again.")
    text = decode(content, options.encoding)
    del content
    return read_text(text, file)


def read_sheet(path: Path, columns: Iterable[str]) -> pd.DataFrame:
    """A small table that the user has edited, which should have these columns. Their names become plain."""
    wanted = {plain_name(name): name for name in columns}
    with errors_prefixed(path):
        content = read_bytes(path)
        if content.startswith((ZIP, OLD_OFFICE)) and not _is_word_file(content):
            table = read_workbook(content, wanted)
        else:
            table = read_csv(decode(content), None, wanted)
    return pd.DataFrame(table.columns, dtype=object).rename(columns=lambda name: wanted.get(plain_name(name), name))


@contextmanager
def errors_prefixed(source: object) -> Iterator[None]:
    """Say which input an error is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _refuse_by_opening(opening: bytes, file: InputFile) -> None:
    """If the opening of a large file is past a limit already, the rest is never loaded."""
    if opening.startswith((b"PAR1", b"%PDF", ZIP, OLD_OFFICE)):
        return
    try:
        read_text(decode(opening[: max(opening.rfind(b"\n"), 0) or None], file.options.encoding), file)
    except limits.LimitError:
        raise
    except InputError:  # it is cut short, so any other fault may be of our making
        pass


def _is_word_file(content: bytes) -> bool:
    """Whether an Office file or an archive is Word's. All others but workbooks are refused."""
    if content.startswith(OLD_OFFICE):
        if "Workbook\0".encode("utf-16-le") not in content:
            unread.refuse_by_parts(part for part in unread.BY_PART if f"{part}\0".encode("utf-16-le") in content)
        return False
    try:
        archive = ZipFile(io.BytesIO(content))
    except BadZipFile, ValueError, NotImplementedError:
        raise InputError("It is damaged: not a spreadsheet or a Word file that can be read.") from None
    limits.check_bytes(sum(member.file_size for member in archive.infolist()))
    parts = archive.namelist()
    for part in archive.infolist():
        if part.filename.startswith("word/document"):
            limits.check_characters(part.file_size // WORD_BYTES_A_CHARACTER)
            return True
    if any(part.startswith("xl/") for part in parts) or b"opendocument.spreadsheet" in content[:200]:
        return False
    unread.refuse_by_parts(parts)
    raise InputError("It is a zip archive. Unpack it, and name the folder.")


def _read_paged(format: str, text: str, file: InputFile, noted: Counter[str]) -> Table:
    """The text of a Word or PDF file is one document, unless it is a database's records."""
    if layout := known_layout(text, in_document=True):
        return read_tag_value(text, layout)
    if is_transcript(text):
        text = "\n\n".join(spoken_passages(re.sub(r"\n+", "\n", text)))
    return replace(file.as_document(format, without_reference_lists(text, noted)), noted=noted)
