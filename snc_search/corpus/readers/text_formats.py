"""Which format a text file has, since a .txt file may be any of several."""

import re

from snc_search.corpus.readers import unread_formats as unread
from snc_search.corpus.readers.bibtex import BIBTEX_ENTRY, read_bibtex
from snc_search.corpus.readers.conversations import turns_of
from snc_search.corpus.readers.csv_text import has_even_columns, has_known_header, read_csv
from snc_search.corpus.readers.input_file import InputFile
from snc_search.corpus.readers.json_records import read_json
from snc_search.corpus.readers.plain_text import markdown_text, read_text_per_line
from snc_search.corpus.readers.subtitles import is_transcript, spoken_passages
from snc_search.corpus.readers.table import Table
from snc_search.corpus.readers.tag_value import known_layout, read_tag_value
from snc_search.corpus.readers.tag_value_guessing import read_unknown_layout
from snc_search.corpus.readers.xml_records import read_xml
from snc_search.errors import InputError

TABLES = (".csv", ".tsv", ".tab")
JSON = (".json", ".jsonl", ".ndjson")
NEVER_PLAIN = (".ris", ".bib", ".nbib", ".html", ".htm", ".xml", ".rtf", ".pdf", ".docx")


def read_text(text: str, file: InputFile) -> Table:
    suffix, is_one_text = file.suffix, bool(file.root or file.options.window)
    if suffix == ".md":
        return file.as_document("plain text", markdown_text(text))
    if suffix not in TABLES and is_transcript(text):
        return _transcript([{"text": each} for each in spoken_passages(text)], file, is_one_text)
    if not (is_one_text and suffix == ".txt"):
        unread.refuse_by_opening_text(text)
    table = _read_known_format(text, file)
    if table is None and (turns := turns_of(text)):
        return _transcript(turns, file, is_one_text)
    if table is None and not file.options.window:
        unread.refuse_pubmed_abstracts(text)
    if table is None and not is_one_text:
        unread.refuse_text_export(text)
    if table is None and file.options.window != "line":
        table = _read_unknown_records(text, file)
    if table is not None:
        return table
    if suffix in NEVER_PLAIN and text.strip():
        raise InputError(f"It is not the {suffix} file that its name says, or it has no records. Save it again.")
    return file.as_document("plain text", text) if is_one_text else read_text_per_line(text)


def _transcript(turns: list[dict[str, str]], file: InputFile, is_one_text: bool) -> Table:
    if is_one_text:
        return file.as_document("transcript", "\n\n".join(turn["text"] for turn in turns))
    return Table.of_records("transcript", turns)


def _read_known_format(text: str, file: InputFile) -> Table | None:
    json_start = r'\s*\[?\s*\{\s*"[^"\n]*"\s*:' if file.is_among_texts else r'\s*(\{\s*"|\[\s*(\[\s*)?[{"\]])'
    if file.suffix in JSON or re.match(json_start, text[:1_000]):
        return read_json(text)
    if re.match(r"\s*<" if file.suffix == ".xml" else r"\s*<(\?xml|xml>|(!DOCTYPE )?Pubmed)", text):
        return read_xml(text)
    has_header = has_known_header(text, file.chosen, 3 if file.is_among_texts else 1)
    if not (has_header and file.suffix in TABLES):
        layout = known_layout(text)
        if layout and len(table := read_tag_value(text, layout)):
            return table
        if BIBTEX_ENTRY.search(text[:20_000]):  # Scopus opens these as it does its plain text
            return read_bibtex(text)
        if layout:
            raise InputError(f"It looks like {layout.format}, but no record was found. Export it as CSV or RIS.")
    if has_header or file.suffix in TABLES or file.options.separator:
        return read_csv(text, file.options.separator, file.chosen)
    return None


def _read_unknown_records(text: str, file: InputFile) -> Table | None:
    if file.is_among_texts:
        is_table = has_even_columns(text, "\t", 3) and has_known_header(text, file.chosen, 1)
    else:
        is_table = has_even_columns(text)
    if is_table:
        return read_csv(text, None, file.chosen)
    table = read_unknown_layout(text, needs_text_tag=file.is_among_texts or bool(file.options.window))
    if table is None and file.chosen and not file.root:
        return read_csv(text, None, file.chosen)
    return table
