"""Records of "TAG: value" lines, such as RIS: one reader for all the layouts in tag_value.toml."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise
from pathlib import Path

from snc_search.corpus.readers.databases import TEXT_NAMES
from snc_search.corpus.readers.table import Table, plain_name

OPENING_CHARACTERS = 50_000
NO_BREAK_SPACE = "\xa0"
UNLABELLED = "unlabelled text"


@dataclass(frozen=True)
class TagLayout:
    """An entry of tag_value.toml, which explains the fields."""

    format: str
    tag: str
    detect: str = ""
    start: str = ""
    end: str = ""
    line_lists: list[str] = field(default_factory=list)
    paragraphs: bool = False
    untagged: list[str] = field(default_factory=list)
    skip: str = ""
    in_documents: bool = False


LAYOUTS = [
    TagLayout(**entry) for entry in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["layout"]
]


def known_layout(text: str, in_document: bool = False) -> TagLayout | None:
    layouts = (each for each in LAYOUTS if each.in_documents or not in_document)
    opening = _trimmed(text[:OPENING_CHARACTERS].replace(NO_BREAK_SPACE, " "))
    return next((each for each in layouts if re.search(each.detect, opening, re.MULTILINE)), None)


def read_tag_value(text: str, layout: TagLayout) -> Table:
    """A tag that comes twice in a record has its values on separate lines of one cell."""
    records = (_fields(_trimmed(part), layout) for part in _record_texts(text.replace(NO_BREAK_SPACE, " "), layout))
    return Table.of_records(layout.format, filter(None, records))


def is_text_tag(tag: str) -> bool:
    return plain_name(tag) in TEXT_NAMES or tag == "AB"


def _trimmed(text: str) -> str:
    return "\n".join(map(str.rstrip, text.split("\n")))


def _record_texts(text: str, layout: TagLayout) -> Iterator[str]:
    marks = (match.span() for match in re.finditer(layout.start or layout.end, text, re.MULTILINE))
    opening = [] if layout.start else [(0, 0)]
    for (_, start), (end, _) in pairwise(chain(opening, marks, [(len(text), 0)])):
        part = text[start:end]
        yield re.split(layout.end, part, maxsplit=1, flags=re.MULTILINE)[0] if layout.end else part


def _fields(text: str, layout: TagLayout) -> dict[str, str]:
    if layout.skip:
        text = re.sub(layout.skip, "", text, flags=re.MULTILINE)
    _, *parts = re.split(layout.tag, text, flags=re.MULTILINE)
    values = defaultdict(list)
    for tag, value in zip(parts[::2], map(str.strip, parts[1::2]), strict=True):
        if "\n" in value:
            paragraphs = re.split(r"\n\s*\n", value) if layout.paragraphs else [value]
            joint = "\n" if tag in layout.line_lists else " "
            paragraphs = [joint.join(filter(None, map(str.strip, each.split("\n")))) for each in paragraphs]
            if len(paragraphs) > 1 and not is_text_tag(tag):
                values[UNLABELLED].append("\n\n".join(paragraphs[1:]))
                del paragraphs[1:]
            value = "\n\n".join(paragraphs)
        values[tag].append(value)
    record = {tag: "\n".join(filter(None, each)) for tag, each in values.items()}
    for pattern in layout.untagged:
        if match := re.search(pattern, text[:OPENING_CHARACTERS], re.MULTILINE):
            record = {name: " ".join(value.split()) for name, value in match.groupdict().items()} | record
    return record
