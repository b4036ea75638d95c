"""Records of "TAG: value" lines in a layout that we do not know, found by the way its tags recur."""

import re
from collections import Counter, defaultdict
from itertools import groupby
from statistics import median

from snc_search.corpus.readers.databases import GENERAL_NAMES, TEXT_NAMES, known_names
from snc_search.corpus.readers.table import Table, plain_name
from snc_search.corpus.readers.tag_value import UNLABELLED, TagLayout, is_text_tag, read_tag_value
from snc_search.corpus.readers.text_columns import is_never_text
from snc_search.errors import InputError

_WORDS = r"[^\W\d_][\w /().&'-]{0,39}?"
# What comes before a tag, the tag, and what comes after it.
STYLES = [
    (r"^[ \t]{0,4}", _WORDS, r" *[:：](?!//)"),
    (r"^ {0,4}", r"\w{1,20}", r"(?: +[-=]|(?<=[A-Z]{4})-)(?: |$)"),
    (r"^", r"\w{1,20}", r"="),
    (r"^", _WORDS, r" *\n(?=[ \t]+\S)"),
    (r"^[\[{<]", _WORDS, r"[\]}>]:?"),
    (r"^[%#.$@]+", r"\w{1,20}", r"(?:[ \t]|$)"),
    (r"^ {0,4}", r"[A-Z][A-Z0-9]{1,3}", r"(?:[ \t]|$)"),
    (r"^", _WORDS, r"\t"),
]
_COUNTED = r"(?:record|document|result|item|entry|article)[^\w\n]{1,3}\d+(?: of \d+)?|\d+ of \d+ (?:document|record)s?"
RECORD_MARK = rf"^[^\w\n]{{0,80}}(?i:{_COUNTED})[^\w\n]*$|^<\d+>$"
RULE = r"^ *[-=_*~#]{4,} *$"
OPENING_CHARACTERS = 500_000
SHORT_VALUE_WORDS = 4
MOST_TAGS = 200
CODE_LENGTH = 4
_TEXT_TAG = re.compile(rf"(?im)^\W{{0,5}}(?:ab|{'|'.join(TEXT_NAMES)})\b")
_ONCE_A_RECORD = re.compile(r"(?im)^ {0,4}(ti|t1|ab|title|abstract|doi|pmid) *[:=-] .*(?:\n\1\b.*)*")
RECORDS_NOT_READ = (
    "It seems to hold records of several lines, in a layout that is not read. Export them as CSV or RIS, or "
    "use --window paragraph if blank lines part the texts, and --window line for one text a line."
)


def read_unknown_layout(text: str, needs_text_tag: bool) -> Table | None:
    """None if there are no records, or if much of the prose would be lost as no part of their texts."""
    if needs_text_tag and not _TEXT_TAG.search(text):
        return None
    layout = _guessed_layout(text)
    first = layout and re.search(layout.start, text, re.MULTILINE)
    if not layout or not first or first.start() > len(text) / 2:
        return None
    table = read_tag_value(text, layout)
    if max(Counter(_ONCE_A_RECORD.findall(text)).values(), default=0) > 2 * len(table):  # a "record" is many
        if needs_text_tag:
            return None
        raise InputError(RECORDS_NOT_READ)
    sizes = {tag: sum(map(len, cells)) for tag, cells in table.columns.items()}
    named = sum(size for tag, size in sizes.items() if is_text_tag(tag))
    if not named:
        return None if needs_text_tag else table
    outside = first.start() + sizes.get(UNLABELLED, 0)
    if needs_text_tag:  # minutes may have a "Summary:" and a longer "Discussion:"
        outside += sum(size for tag, size in sizes.items() if len(tag) > CODE_LENGTH and not _is_field_name(tag))
    table.noted["records with text outside their fields"] += sum(map(bool, table.columns.get(UNLABELLED, [])))
    return table if outside * 2 < named else None


def _guessed_layout(text: str) -> TagLayout | None:
    """The layout in which most tags come once in each record. Speakers' names do not come so evenly."""
    opening = re.sub(RECORD_MARK, "", text[:OPENING_CHARACTERS], flags=re.MULTILINE)
    guesses = [guess for style in STYLES if (guess := _guess(opening, *style))]
    return max(guesses, key=lambda guess: guess[0])[1] if guesses else None


def has_known_tags(text: str) -> bool:
    """Whether lines open with the names of several fields, even if just once."""
    return known_names(re.findall(rf"^ {{0,4}}({_WORDS}) *[:-] ", text[:OPENING_CHARACTERS], re.MULTILINE)) >= 3


def _guess(text: str, before: str, name: str, after: str) -> tuple[int, TagLayout] | None:
    _, *parts = re.split(f"{before}({name}){after}", text, flags=re.MULTILINE)
    fields = _without_sections(list(zip(parts[::2], parts[1::2], strict=True)))
    runs = Counter(tag for tag, _ in groupby(tag for tag, _ in fields))
    counts = Counter(count for count in runs.values() if count > 1)
    if not counts:
        return None
    records = max(counts, key=lambda count: (counts[count] * count, count))
    # The opening may end within a record.
    slack = 1 if len(text) > OPENING_CHARACTERS * 0.9 else 0
    regular = [tag for tag, count in runs.items() if abs(count - records) <= slack]
    values = defaultdict(list)
    for tag, value in fields:
        values[tag].append(value.strip().partition("\n")[0])
    recurring = [tag for tag, count in runs.items() if count > 1]
    if known_names(recurring) < 2 and not _are_fields([values[tag] for tag in regular]):
        return None
    common = [tag for tag, count in runs.most_common(MOST_TAGS) if count > 1 or tag.isupper() or _is_field_name(tag)]
    layout = TagLayout(
        "tagged records",
        tag=f"{before}({'|'.join(map(re.escape, common))}){after}",
        start=f"^(?={before}{re.escape(regular[0])}{after})",
        paragraphs=True,
        skip=rf"{RECORD_MARK}|{RULE}|^\d+\.?\s*\Z",
    )
    return len(regular), layout


def _is_field_name(tag: str) -> bool:
    return plain_name(tag) in GENERAL_NAMES or is_never_text(tag)


def _without_sections(fields: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """After an abstract, "Methods: We did this." is more of it."""
    kept: list[tuple[str, str]] = []
    for tag, value in fields:
        is_sentence = len(tag) > CODE_LENGTH and value.rstrip().endswith(".") and not _is_field_name(tag)
        if not (kept and is_text_tag(kept[-1][0]) and is_sentence):
            kept.append((tag, value))
    return kept


def _are_fields(columns: list[list[str]]) -> bool:
    """Among unknown tags, one holds numbers or dates, or several hold a word or two."""
    short = [values for values in columns if median(len(value.split()) for value in values) <= SHORT_VALUE_WORDS]
    numbered = any(all(re.search(r"\d", value) for value in values) for values in short)
    unpunctuated = sum(not any(value.endswith((".", "?", "!")) for value in values) for values in short)
    return (len(columns) >= 2 and numbered) or (len(columns) >= 3 and unpunctuated > 0)
