"""A table's rows as clean records, with a count of all that was changed."""

import ast
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from ftfy import fix_encoding

from snc_search.corpus import limits
from snc_search.corpus.cleaning.keywords import split_keywords
from snc_search.corpus.cleaning.markup import without_markup
from snc_search.corpus.cleaning.notices import is_placeholder, without_notices
from snc_search.corpus.cleaning.sections import without_labels
from snc_search.corpus.readers.columns import Layout
from snc_search.corpus.readers.table import Table, from_inverted_index, plain_name

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u00ad\u200b\u2060\ufeff\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_UNBROKEN = re.compile(r"(?<!\S)\S{201,}")


@dataclass(frozen=True)
class Record:
    """A row. Its body keeps its line breaks, which mark paragraphs.

    Attributes:
        has_abstract: There was a text besides the title, and more than a placeholder or a notice.
        cited: It describes a publication, so a second record of it is a duplicate.
    """

    id: str
    title: str
    body: str
    keyphrases: tuple[str, ...]
    year: int | None
    label: str
    doi: str
    has_abstract: bool
    cited: bool

    @property
    def text(self) -> str:
        """The title as the first sentence of the body."""
        opening = self.title.rstrip(".!?")
        if not self.title or (self.body.startswith(opening) and self.body[len(opening) :][:1] in ".!?\n"):
            return self.body
        return f"{self.title}{'' if self.title[-1] in '.!?' or not self.body else '.'} {self.body}".strip()


def records_of(table: Table, layout: Layout, cleaned: Counter[str]) -> Iterator[Record]:
    def column(role: str) -> list[Any]:
        sources = [table.columns[name] for name in layout.roles.get(role, [])]
        return [next((cell for cell in cells if cell), "") for cells in zip(*sources, strict=True)] or [""] * len(table)

    def changed(reason: str, change: Callable[[str], str], text: str) -> str:
        result = change(text)
        cleaned[reason] += result != text
        return result.strip()

    def legible(text: str) -> str:
        return changed("odd characters removed", _tidy, changed("garbled accents repaired", _ungarbled, text))

    text_names = {plain_name(name) for name in layout.roles.get("text", [])}
    cited = (
        bool(layout.database) or ("doi" in layout.roles) + ("title" in layout.roles) + ("abstract" in text_names) > 1
    )
    fields = [map(_text, column(role)) for role in ("id", "title", "text", "year", "label", "doi")]
    keywords = split_keywords(column("keywords"))
    for row, (identifier, title, body, year, label, doi, phrases) in enumerate(zip(*fields, keywords, strict=True)):
        if not (body or any(cells[row] for cells in table.columns.values())):
            cleaned["empty rows skipped"] += 1
            continue
        limits.refuse_past(
            limits.DOCUMENT_CHARACTERS,
            len(body) + len(title),
            "characters",
            f"Document {identifier[:50] or repr(body[:30])}",
            "Split it up.",
        )
        title, body = (changed("markup removed", without_markup, legible(each)) for each in (title, body))
        body = "\n".join(" ".join(line.split()) for line in body.split("\n"))
        body = changed("placeholders for abstracts removed", lambda text: "" if is_placeholder(text) else text, body)
        body = changed("copyright notices removed", without_notices, body)
        has_abstract = bool(body)
        body = changed("section labels removed", partial(without_labels, is_abstract=cited), body)
        doi = re.sub(r"^.*?(?=10\.\d{4})|^.*", "", doi[:300].lower(), count=1)
        phrases = tuple(filter(None, map(_tidy, map(_ungarbled, phrases))))
        yield Record(
            _tidy(identifier),
            " ".join(title.split()),
            body,
            phrases,
            _year(year),
            _tidy(label),
            doi,
            has_abstract,
            cited,
        )


def without_duplicates(records: list[Record]) -> list[Record]:
    """Keep the fuller record of each publication, known by its DOI or by its title and abstract."""

    def by_content(record: Record) -> Any:
        words = re.sub(r"\W+", "", f"{record.title} {record.body}").lower()
        return words if record.body else (words, record.doi, record.year)  # "Editorial" is many works

    for identity in (lambda record: record.doi, by_content):
        kept: dict[Any, Record] = {}
        for number, record in enumerate(records):
            key = (record.cited and identity(record)) or number
            kept[key] = _fuller(kept[key], record) if key in kept else record
        records = list(kept.values())
    return records


def _fuller(one: Record, other: Record) -> Record:
    best, rest = sorted(
        [one, other], key=lambda each: (bool(each.body), len(each.keyphrases), len(each.body)), reverse=True
    )
    return replace(best, keyphrases=best.keyphrases or rest.keyphrases, year=best.year or rest.year)


def _year(date: str) -> int | None:
    if re.fullmatch(r"[1-5]\d{4}(\.\d+)?", date):  # a spreadsheet's count of days
        return (datetime(1899, 12, 30) + timedelta(float(date))).year
    if found := re.search(r"(?<!\d)(1[5-9]|20)\d\d(?!\d)|^(19|20)\d\d(?=\d{4}$)", date):
        return int(found[0])
    return None


def _text(cell: Any) -> str:
    if isinstance(cell, str) and cell.startswith(('{"', "{'")):
        with suppress(ValueError, SyntaxError, TypeError, AttributeError):
            return from_inverted_index(ast.literal_eval(cell))
    return (cell if isinstance(cell, str) else " ".join(cell)).strip()


def _ungarbled(text: str) -> str:
    """UTF-8 that was taken for Windows-1252, as in "cafÃ©"."""
    return text if text.isascii() else fix_encoding(text)


def _tidy(text: str) -> str:
    """One spelling for each character, and no run without a space so long that it stalls the tokenizer."""
    text = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\u2010", "-").replace("\u2011", "-")
    return _UNBROKEN.sub(lambda match: " ".join(re.findall(r".{1,200}", match[0])), text).strip()
