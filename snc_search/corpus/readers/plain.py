"""Plain texts: a file of them, or a folder."""

import re
from itertools import pairwise
from pathlib import Path

from snc_search.corpus.readers.decoding import decode, read_bytes
from snc_search.corpus.readers.table import Table
from snc_search.errors import InputError

WIDEST_WRAP = 130


def one_text(path: Path, text: str, root: Path, encoding: str | None) -> Table:
    """A file as one document, with the phrases of its .key file if it has one."""
    key = f"{path.stem}.key"
    places = [path.with_name(key), path.parent / "keys" / key, path.parent.parent / "keys" / key]
    keys = next((decode(read_bytes(place), encoding) for place in places if place.is_file()), "")
    if path.suffix.lower() == ".md":
        from markdown_it import MarkdownIt

        text = re.sub(r"<pre>.*?</pre>", "", MarkdownIt().render(text), flags=re.DOTALL)
    record = {"id": path.relative_to(root).with_suffix("").as_posix(), "text": text, "keyphrases": keys}
    return Table.of_records("plain text", [record])


def text_per_line(text: str) -> Table:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if _is_wrapped(lines):
        raise InputError(
            "It may be one text or one text a line. Use --window paragraph or --window sentence for one "
            "text, and --window line for one a line."
        )
    return Table("one text a line", {"text": lines})


def _is_wrapped(lines: list[str]) -> bool:
    """Many lines reach about the same margin and go on, in mid-sentence, on the next."""
    margin = sorted(map(len, lines))[len(lines) * 9 // 10] if lines else 0
    broken = sum(
        len(line) > 0.75 * margin and line[-1] not in ".!?" and following[0].islower()
        for line, following in pairwise(lines)
    )
    return 30 < margin <= WIDEST_WRAP and broken > 0.4 * len(lines)
