"""A file as a table. Its content decides the format, since a .txt file may be any of several."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import pandas as pd

from snc_search.corpus import limits
from snc_search.corpus.options import ReadOptions
from snc_search.corpus.readers import unread_formats as unread
from snc_search.corpus.readers.bibtex import BIBTEX_ENTRY, read_bibtex
from snc_search.corpus.readers.csv_text import has_even_columns, has_known_header, read_csv
from snc_search.corpus.readers.dataframes import read_parquet
from snc_search.corpus.readers.decoding import decode, read_blocks, read_bytes
from snc_search.corpus.readers.excel import read_workbook
from snc_search.corpus.readers.json_records import read_json
from snc_search.corpus.readers.pdf import pdf_text
from snc_search.corpus.readers.plain_text import markdown_text, read_document, read_text_per_line
from snc_search.corpus.readers.reference_lists import without_reference_lists
from snc_search.corpus.readers.subtitles import TIMING, spoken_passages
from snc_search.corpus.readers.table import Table, plain_name
from snc_search.corpus.readers.tag_value import UNLABELLED, is_text_tag, known_layout, read_tag_value
from snc_search.corpus.readers.tag_value_guessing import guessed_layout
from snc_search.corpus.readers.word import word_text
from snc_search.corpus.readers.xml_records import read_xml
from snc_search.errors import InputError

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
TRIAL_BLOCKS = (16, 128)


@dataclass(frozen=True)
class InputFile:
    """A file and how to read it. Text without fields is one document if the file is one of many under `root`."""

    path: Path
    options: ReadOptions
    root: Path | None = None

    @property
    def suffix(self) -> str:
        return Path(self.path.name.lower().removesuffix(".gz")).suffix

    @property
    def chosen(self) -> list[str]:
        return list(self.options.columns.values())

    def as_document(self, format: str, text: str) -> Table:
        return read_document(format, text, self.path, self.root or self.path.parent, self.options.encoding)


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
    text = decode(content, options.encoding)
    del content
    return _read_text(text, file)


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


naming = errors_prefixed  # as loading.py imports it


def _refuse_by_opening(opening: bytes, file: InputFile) -> None:
    """If the opening of a large file is past a limit already, the rest is never loaded."""
    if opening.startswith((b"PAR1", b"%PDF", ZIP, OLD_OFFICE)):
        return
    try:
        _read_text(decode(opening[: max(opening.rfind(b"\n"), 0) or None], file.options.encoding), file)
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
    except (BadZipFile, ValueError, NotImplementedError):
        raise InputError("It is damaged: not a spreadsheet or a Word file that can be read.") from None
    limits.check_bytes(sum(member.file_size for member in archive.infolist()))
    parts = archive.namelist()
    if any(part.startswith("word/document") for part in parts):
        return True
    if any(part.startswith("xl/") for part in parts) or b"opendocument.spreadsheet" in content[:200]:
        return False
    unread.refuse_by_parts(parts)
    raise InputError("It is a zip archive. Unpack it, and name the folder.")


def _read_paged(format: str, text: str, file: InputFile, noted: Counter[str]) -> Table:
    """The text of a Word or PDF file is one document, unless it is a database's records."""
    if layout := known_layout(text, in_document=True):
        return read_tag_value(text, layout)
    if TIMING.search(text[:2_000]):
        text = "\n\n".join(spoken_passages(re.sub(r"\n+", "\n", text)))
    return replace(file.as_document(format, without_reference_lists(text, noted)), noted=noted)


def _read_text(text: str, file: InputFile) -> Table:
    options, suffix = file.options, file.suffix
    if suffix == ".md":
        return file.as_document("plain text", markdown_text(text))
    unread.refuse_by_text(text, unread.BY_TEXT)
    table = _read_records(text, file)
    if table is not None:
        return table
    if text.lstrip().startswith("WEBVTT") or TIMING.search(text[:2_000]):
        passages = spoken_passages(text)
        if file.root or options.window:
            return file.as_document("transcript", "\n\n".join(passages))
        return Table("transcript", {"text": passages})
    if not (file.root or options.window):
        unread.refuse_by_text(text, unread.BY_TEXT_OF_EXPORT)
    if suffix in (".ris", ".bib", ".nbib", ".html", ".htm", ".xml", ".rtf", ".pdf", ".docx") and text.strip():
        raise InputError(f"It is not the {suffix} file that its name says, or it has no records. Save it again.")
    if file.root or options.window:
        return file.as_document("plain text", text)
    return read_text_per_line(text)


def _read_records(text: str, file: InputFile) -> Table | None:
    """The table in a text, if it has records with fields."""
    options, suffix = file.options, file.suffix
    among_texts = bool(file.root) and suffix == ".txt"  # then it takes more to show that it is something else
    json_start = r'\s*(\{\s*"[^"\n]*"\s*:|\[\s*\{\s*")' if among_texts else r'\s*(\{\s*"|\[\s*([{"\]]|\[\s*[\[{"]))'
    if suffix in (".json", ".jsonl", ".ndjson") or re.match(json_start, text):
        return read_json(text)
    if re.match(r"\s*<(\?xml|xml>|!DOCTYPE|Pubmed)", text) or (suffix == ".xml" and re.match(r"\s*<", text)):
        return read_xml(text)
    has_header = has_known_header(text, file.chosen, 3 if among_texts else 1)
    named_as_table = suffix in (".csv", ".tsv", ".tab")
    if not (has_header and named_as_table):
        if layout := known_layout(text):
            return read_tag_value(text, layout)
        if BIBTEX_ENTRY.search(text[:20_000]):
            return read_bibtex(text)
    if has_header or named_as_table or options.separator:
        return read_csv(text, options.separator, file.chosen)
    if options.window == "line":
        return None
    if among_texts:
        is_table = has_even_columns(text, "\t", 3) and has_known_header(text, file.chosen, 1)
    else:
        is_table = not TIMING.search(text[:2_000]) and has_even_columns(text)
    table = None if is_table else _read_guessed(text, only_if_named=among_texts or bool(options.window))
    if is_table or (table is None and file.chosen and not file.root):
        return read_csv(text, None, file.chosen)
    return table


def _read_guessed(text: str, only_if_named: bool) -> Table | None:
    """Records in a layout that we do not know. If `only_if_named`, one of their tags must name the text."""
    layout = guessed_layout(text)
    if layout is None or re.search("|".join(unread.BY_TEXT_OF_EXPORT), text[:20_000], re.MULTILINE):
        return None
    table = read_tag_value(text, layout)
    named = sum(len(cell) for name, cells in table.columns.items() if is_text_tag(name) for cell in cells)
    unlabelled = table.columns.get(UNLABELLED, [])
    if not named:
        return None if only_if_named else table
    table.noted["records with text outside their fields, not read"] += sum(map(bool, unlabelled))
    return table if sum(map(len, unlabelled)) * 4 < named else None
