"""A table's rows as clean records, with a count of all that was changed."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import unquote

from snc_search.corpus import limits
from snc_search.corpus.cleaning.characters import with_accents_repaired, without_odd_characters
from snc_search.corpus.cleaning.keywords import split_keywords
from snc_search.corpus.cleaning.links import without_links
from snc_search.corpus.cleaning.markup import without_markup
from snc_search.corpus.cleaning.notices import without_notices
from snc_search.corpus.cleaning.placeholders import is_placeholder
from snc_search.corpus.cleaning.sections import have_headings, without_labels
from snc_search.corpus.cleaning.transcripts import speakers_across, without_transcript_marks
from snc_search.corpus.corpus import Dropped
from snc_search.corpus.readers.columns import Layout, is_of_papers
from snc_search.corpus.readers.table import Table, from_inverted_index, plain_name


@dataclass(frozen=True)
class Record:
    """A row. Its body keeps its line breaks, which mark paragraphs.

    Attributes:
        has_abstract: There was a text besides the title, and more than a placeholder or a notice.
        is_publication: A second record of it is a duplicate, whereas two people may give the same answer.
        is_abstract: Its body is a summary, which is one unit however long it is.
    """

    id: str
    title: str
    body: str
    keyphrases: tuple[str, ...]
    year: int | None
    label: str
    doi: str
    authors: str
    file: str
    has_abstract: bool
    is_publication: bool
    is_abstract: bool

    @property
    def text(self) -> str:
        """The title as the first sentence of the body."""
        opening = self.title.rstrip(".!?")
        if not self.title or (self.body.startswith(opening) and self.body[len(opening) :][:1] in ".!?\n"):
            return self.body
        return f"{self.title}{'' if self.title[-1] in '.!?' or not self.body else '.'} {self.body}".strip()

    def dropped(self, reason: str, kept: "Record | None" = None) -> Dropped:
        """The entry that says why it was left out. The first words stand for a missing title."""
        title = self.title or " ".join(self.body[:100].split())
        return Dropped(self.id, title, self.file, reason, kept.id if kept else "", kept.title if kept else "")


def records_of(table: Table, layout: Layout, file: str, cleaned: Counter[str]) -> Iterator[Record]:
    def changed(reason: str, change: Callable[..., str], text: str, *context: Any) -> str:
        result = change(text, *context)
        cleaned[reason] += result != text
        return result.strip()

    def plain(text: str) -> str:
        text = changed("garbled accents repaired", with_accents_repaired, text)
        text = changed("markup removed", without_markup, text)
        text = changed("link addresses removed", without_links, text)
        text = changed("odd characters removed", without_odd_characters, text)
        return changed("placeholders removed", lambda text: "" if is_placeholder(text) else text, text)

    is_publication = bool(layout.database) or is_of_papers(layout.roles)
    is_abstract = holds_abstracts(layout)
    ids, titles, bodies, years, labels = (
        [_text(cell) for cell in cells_of(table, layout, role)] for role in ("id", "title", "text", "year", "label")
    )
    dois, authors = cells_of(table, layout, "doi", _doi), cells_of(table, layout, "authors", _authors)
    keywords = split_keywords(cells_of(table, layout, "keywords"))
    headings_usual = have_headings(bodies)
    speakers = speakers_across(bodies, are_lines_of_a_file=table.format == "one text a line")
    for row, (title, body) in enumerate(zip(titles, bodies, strict=True)):
        if not (body or any(cells[row] for cells in table.columns.values())):
            cleaned["empty rows skipped"] += 1
            continue
        name = f"Document {ids[row][:50] or repr(body[:30])}"
        limits.refuse_past(limits.DOCUMENT_CHARACTERS, len(body) + len(title), "characters", name, "Split it up.")
        title = " ".join(plain(title).split())
        body = "\n".join(" ".join(line.split()) for line in plain(body).split("\n"))
        if not is_publication:
            body = changed("speakers, times and sounds removed", without_transcript_marks, body, speakers)
        body = changed("copyright notices removed", without_notices, body)
        phrases = (without_odd_characters(with_accents_repaired(phrase)) for phrase in keywords[row])
        yield Record(
            id=without_odd_characters(ids[row]),
            title=title,
            body=changed("section labels removed", without_labels, body, title, is_publication, headings_usual),
            keyphrases=tuple(filter(None, phrases)),
            year=_year(years[row]),
            label=without_odd_characters(labels[row]),
            doi=dois[row],
            authors=authors[row],
            file=file,
            has_abstract=bool(body),
            is_publication=is_publication,
            is_abstract=is_abstract,
        )


def cells_of(table: Table, layout: Layout, role: str, parse: Callable[[Any], Any] = lambda cell: cell) -> list[Any]:
    """In each row, the first of a role's cells that has a value."""
    columns = [map(parse, table.columns[name]) for name in layout.roles.get(role, [])]
    return [_first_value(cells) for cells in zip(*columns, strict=True)] or [""] * len(table)


def _first_value(cells: tuple[Any, ...]) -> Any:
    filled = [cell for cell in cells if cell] or [""]
    return next((cell for cell in filled[:-1] if not is_placeholder(str(cell))), filled[-1])


def holds_abstracts(layout: Layout) -> bool:
    """A database's texts are abstracts, unless they are named as whole texts."""
    name = plain_name(layout.roles.get("text", [""])[0])
    return "abstract" in name or (bool(layout.database) and not re.search("text|body", name))


def _doi(cell: Any) -> str:
    """The same however it is written: as a link, in capitals, or with escapes."""
    found = re.search(r"10\.\d{4,9}/\S+", unquote(_text(cell)[:300]).replace("\\", "").lower())
    return found[0].rstrip(".,;") if found else ""


def _authors(cell: Any) -> str:
    return cell if isinstance(cell, str) else "; ".join(cell)


def _year(date: str) -> int | None:
    if re.fullmatch(r"[1-5]\d{4}(\.\d+)?", date):  # a spreadsheet's count of days
        return (datetime(1899, 12, 30) + timedelta(float(date))).year
    if found := re.search(r"(?<!\d)(1[5-9]|20)\d\d(?!\d)|^(19|20)\d\d(?=\d{4}$)", date):
        return int(found[0])
    return None


def _text(cell: Any) -> str:
    if isinstance(cell, str) and cell.startswith(('{"', "{'")):
        with suppress(ValueError, SyntaxError, TypeError, AttributeError, RecursionError, MemoryError):
            return from_inverted_index(ast.literal_eval(cell))
    return (cell if isinstance(cell, str) else " ".join(cell)).strip()
