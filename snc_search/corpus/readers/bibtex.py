"""BibTeX."""

import logging
import re
from collections import defaultdict
from typing import Any

from snc_search.corpus import limits
from snc_search.corpus.readers.table import Table

BIBTEX_ENTRY = re.compile(r"^[ \t]*@[a-zA-Z]+\s*[{(][^\n=]*,\s*[\w-]+\s*=", re.MULTILINE)


def read_bibtex(text: str) -> Table:
    import bibtexparser
    from bibtexparser.middlewares import RemoveEnclosingMiddleware

    for count, _ in enumerate(BIBTEX_ENTRY.finditer(text), 1):
        limits.check_records(count)
    logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # broken entries are listed below
    records, broken = [], []
    library = bibtexparser.parse_string(text, parse_stack=[])
    for block in library.blocks:
        # An entry with a repeated key or field is set aside as failed, though it is whole.
        entry: Any = block
        while getattr(entry, "ignore_error_block", None):
            entry = entry.ignore_error_block
        if isinstance(entry, bibtexparser.model.Entry):
            fields = defaultdict(list)
            for field in RemoveEnclosingMiddleware().transform_entry(entry, library).fields:
                fields[field.key.lower()].append(_without_braces(" ".join(str(field.value).split())))
            record = {name: (";" if "keywords" in name else " ").join(values) for name, values in fields.items()}
            records.append(record | {"citation key": entry.key, "entry type": entry.entry_type})
        elif isinstance(entry, bibtexparser.model.ParsingFailedBlock):
            broken.append(_key_and_title(entry.raw or ""))
    table = Table.of_records("BibTeX", records)
    table.broken.extend(broken)
    return table


def _key_and_title(entry: str) -> tuple[str, str]:
    key, title = re.search(r"[{(]([^,\n]*)", entry), re.search(r"(?i)\btitle\s*=(.*)", entry)
    return key[1].strip() if key else "", title[1][:300].strip(' {}",') if title else ""


def _without_braces(value: str) -> str:
    """Drop the braces that only protect letter case. A command keeps those of its argument."""
    if "{" not in value:
        return value
    return re.sub(r"(\\(?:[a-zA-Z]+ ?|.)(?:\{(?:[^{}]|\{[^{}]*\})*\})?)(\}?)|[{}]", _command, value)


def _command(match: re.Match[str]) -> str:
    # "{\ss}e" must not become the command "\sse".
    command = match[1] or ""
    return command + "{}" if match[2] and command[-1].isalpha() and command[1].isalpha() else command
