"""Text without fields: Markdown, and a file with one text a line."""

import re
from itertools import pairwise

from snc_search.corpus import limits
from snc_search.corpus.readers.decoding import filled_lines
from snc_search.corpus.readers.table import Table
from snc_search.corpus.readers.tag_value_guessing import RECORD_MARK, RECORDS_NOT_READ, RULE, has_known_tags
from snc_search.errors import InputError

WIDEST_WRAP = 130


def markdown_text(text: str) -> str:
    from markdown_it import MarkdownIt

    limits.check_characters(len(text))
    return re.sub(r"<pre>.*?</pre>", "", MarkdownIt().render(text), flags=re.DOTALL)


def read_text_per_line(text: str) -> Table:
    lines = list(limits.limited(filled_lines(text)))
    if _is_wrapped(lines):
        raise InputError(
            "It may be one text or one text a line. Use --window paragraph or --window sentence for one "
            "text, and --window line for one a line."
        )
    if _has_records(text[:500_000]):
        raise InputError(RECORDS_NOT_READ)
    return Table("one text a line", {"text": lines})


def _is_wrapped(lines: list[str]) -> bool:
    """Many lines reach about the same margin and go on, in mid-sentence, on the next."""
    margin = sorted(map(len, lines))[len(lines) * 9 // 10] if lines else 0
    broken = sum(
        len(line) > 0.75 * margin and line[-1] not in ".!?" and following[0].islower()
        for line, following in pairwise(lines)
    )
    return 30 < margin <= WIDEST_WRAP and broken > 0.4 * len(lines)


def _has_records(text: str) -> bool:
    """Lines name fields, or come in groups between numbers, rules or blank lines."""
    if has_known_tags(text) or len(re.findall(RECORD_MARK, text, re.MULTILINE)) > 1:
        return True
    for gap in (RULE, r"\n\s*\n"):
        groups = [list(filled_lines(part)) for part in re.split(gap, text, flags=re.MULTILINE) if part.strip()]
        # A title or a name is no sentence.
        alike = sum(len(lines) > 1 and not all(line[-1] in ".!?" for line in lines) for lines in groups)
        if len(groups) > 2 and alike > 0.8 * len(groups):
            return True
    return False
