"""A table's rows as clean records, with a count of all that was changed."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import unquote

from snc_search.corpus import limits
from snc_search.corpus.cleaning.characters import with_accents_repaired, without_odd_characters
from snc_search.corpus.cleaning.document_types import type_names
from snc_search.corpus.cleaning.keywords import split_keywords
from snc_search.corpus.cleaning.links import without_links
from snc_search.corpus.cleaning.markup import without_markup
from snc_search.corpus.cleaning.notices import without_notices
from snc_search.corpus.cleaning.placeholders import is_placeholder
from snc_search.corpus.cleaning.record import Record
from snc_search.corpus.cleaning.retractions import is_retracted, without_retraction_marker
from snc_search.corpus.cleaning.sections import have_headings, without_labels
from snc_search.corpus.cleaning.transcripts import speakers_across, without_transcript_marks
from snc_search.corpus.readers.columns import Layout
from snc_search.corpus.readers.dates import date_in
from snc_search.corpus.readers.table import Table, from_inverted_index, plain_name
from snc_search.corpus.readers.text_columns import is_of_papers


def records_of(table: Table, layout: Layout, file: str, cleaned: Counter[str]) -> Iterator[Record]:
    def changed(reason: str, change: Callable[..., str], text: str, *context: Any) -> str:
        result = change(text, *context)
        cleaned[reason] += result != text
        return result.strip()

    def plain(text: str) -> str:
        if not text:
            return ""
        text = changed("garbled accents repaired", with_accents_repaired, text)
        text = changed("markup removed", without_markup, text)
        text = changed("link addresses removed", without_links, text)
        text = changed("odd characters removed", without_odd_characters, text)
        return changed("placeholders removed", lambda text: "" if is_placeholder(text) else text, text)

    is_publication = bool(layout.database) or is_of_papers(layout.roles)
    is_abstract = _holds_abstracts(layout)
    ids, titles, bodies, dates, labels, sources, types, flags = (
        [_text(cell) for cell in cells_of(table, layout, role)]
        for role in ("id", "title", "text", "year", "label", "source", "type", "retracted")
    )
    # These repeat, so each value is cleaned once.
    dates = list(map(cache(date_in), dates))
    sources = list(map(cache(lambda cell: "" if cell == layout.origin else _name(cell)), sources))
    types = list(map(cache(lambda cell: "; ".join(type_names(_name(cell)))), types))
    citations = [_count(cell) if cell else None for cell in cells_of(table, layout, "citations")]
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
        if retracted := is_retracted(title, types[row], flags[row]):
            title, body = without_retraction_marker(title), without_retraction_marker(body)
        if not is_publication:
            body = changed("speakers, times and sounds removed", without_transcript_marks, body, speakers)
        body = changed("copyright notices removed", without_notices, body)
        phrases = (without_odd_characters(with_accents_repaired(phrase)) for phrase in keywords[row])
        yield Record(
            id=without_odd_characters(ids[row]),
            title=title,
            body=changed("section labels removed", without_labels, body, title, is_publication, headings_usual),
            keyphrases=tuple(filter(None, phrases)),
            label=without_odd_characters(labels[row]),
            authors=authors[row],
            source=sources[row],
            doi=dois[row],
            citations=citations[row],
            type=types[row],
            file=file,
            date=dates[row],
            retracted=retracted,
            grouped_by=layout.grouped_by,
            has_abstract=bool(body),
            is_publication=is_publication,
            is_abstract=is_abstract,
        )


def cells_of(table: Table, layout: Layout, role: str, parse: Callable[[Any], Any] = lambda cell: cell) -> list[Any]:
    """In each row, the first of a role's cells that has a value."""
    columns = [map(parse, table.columns[name]) for name in layout.roles.get(role, [])]
    if len(columns) == 1:
        return [cell or "" for cell in columns[0]]
    return [_first_value(cells) for cells in zip(*columns, strict=True)] or [""] * len(table)


def _first_value(cells: tuple[Any, ...]) -> Any:
    filled = [cell for cell in cells if cell] or [""]
    return next((cell for cell in filled[:-1] if not is_placeholder(str(cell))), filled[-1])


def _holds_abstracts(layout: Layout) -> bool:
    """A database's texts are abstracts, unless they are named as whole texts."""
    name = plain_name(layout.roles.get("text", [""])[0])
    return "abstract" in name or (bool(layout.database) and not re.search("text|body", name))


def _doi(cell: Any) -> str:
    """The same however it is written: as a link, in capitals, or with escapes."""
    found = re.search(r"10\.\d{4,9}/\S+", unquote(_text(cell)[:300]).replace("\\", "").lower())
    return found[0].rstrip(".,;") if found else ""


def _authors(cell: Any) -> str:
    return _name(cell if isinstance(cell, str) else "; ".join(cell))


def _count(cell: Any) -> int | None:
    found = re.fullmatch(r"(\d{1,9}|\d{1,3}(?:,\d{3}){1,2})(?:\.0)?", _text(cell))
    return int(found[1].replace(",", "")) if found else None


def _name(text: str) -> str:
    """Of people or a journal, or nothing for a placeholder."""
    text = " ".join(without_odd_characters(without_markup(with_accents_repaired(text))).split())
    return "" if is_placeholder(text) else text


def _text(cell: Any) -> str:
    if isinstance(cell, str) and cell.startswith(('{"', "{'")):
        with suppress(ValueError, SyntaxError, TypeError, AttributeError, RecursionError, MemoryError):
            return from_inverted_index(ast.literal_eval(cell))
    return (cell if isinstance(cell, str) else " ".join(cell)).strip()
