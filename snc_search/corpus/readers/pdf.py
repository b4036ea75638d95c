"""The text of a PDF file, as paragraphs without what the page's layout added."""

import re
import unicodedata
from collections import Counter
from contextlib import closing
from itertools import pairwise

from snc_search.corpus import limits
from snc_search.errors import InputError

EDGE_LINES = 3
BREAK = "\ufffe"  # PDFium's mark for a hyphen at the end of a line
_BROKEN_WORD = re.compile(rf"(?<![^\W\d_])([^\W\d_]++){BREAK}([^\W\d_]+)")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page |p\. ?)?\d{1,4}(?: ?(?:of|/) ?\d+)?\W*")
Pages = list[list[str]]


def pdf_text(content: bytes, noted: Counter[str]) -> str:
    """A blank line parts paragraphs."""
    pages = _pages(content)
    bodies = _without_running_lines(pages)
    text = _with_words_joined(_paragraphs([line for page in bodies for line in page]))
    letters, blank = sum(map(str.isalpha, text)), sum(not page for page in bodies)
    if not letters or blank > 0.8 * len(pages):
        raise InputError("It is a PDF without text, such as a scan. Run text recognition (OCR) on it first.")
    if letters < 0.3 * len(text):
        raise InputError("It is a PDF whose text is hardly letters. Run text recognition (OCR) on it first.")
    noted["PDF pages without text"] += blank
    noted["running headers and page numbers removed"] += sum(map(len, pages)) - sum(map(len, bodies))
    return text


def _pages(content: bytes) -> Pages:
    from pypdfium2 import PdfDocument, PdfiumError

    pages, size = [], 0
    try:
        with closing(PdfDocument(content)) as document:
            for page in document:
                with closing(page):
                    text = page.get_textpage().get_text_range()
                size += len(text)
                limits.check_characters(size)
                text = re.sub("[\ufb00-\ufb06]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
                lines = re.sub(f"[\x02{BREAK}]", f"{BREAK}\n", text).splitlines()
                pages.append([line.strip() for line in lines if line.strip()])
    except PdfiumError as error:
        raise InputError(f"It is a PDF that is damaged or needs a password: {error}") from None
    return pages


def _without_running_lines(pages: Pages) -> Pages:
    """Headers and footers are lines at a page's edge that recur on other pages, but for their numbers."""

    def edge(page: list[str]) -> list[str]:
        return page[:EDGE_LINES] + page[-EDGE_LINES:]

    def words(line: str) -> str:
        return re.sub(r"[\W\d]+", "", line)

    counts = Counter(each for page in pages for each in set(map(words, edge(page))) if each)
    fewest = 2 if len(pages) <= 5 else 3  # left and right pages may differ

    def from_first_kept(lines: list[str]) -> list[str]:
        for place, line in enumerate(lines[:EDGE_LINES]):
            if counts[words(line)] < fewest and not _PAGE_NUMBER.fullmatch(line):
                return lines[place:]
        return lines[EDGE_LINES:]

    return [from_first_kept(from_first_kept(page)[::-1])[::-1] for page in pages]


def _paragraphs(lines: list[str]) -> str:
    """A line ends its paragraph if it stops well short of those around it, unless the next goes on in lower case."""
    parts = []
    for place, (line, following) in enumerate(pairwise([*lines, ""])):
        nearby = sorted(map(len, lines[max(0, place - 5) : place + 6]))
        share = len(line) / nearby[len(nearby) * 2 // 3]
        if line.endswith(BREAK) or (re.search(r"[^\W\d_][-\xad]$", line[-2:]) and following[:1].islower()):
            parts.append(line[:-1] + BREAK)
        elif share < (0.9 if line.endswith((".", "!", "?")) else 0.6) and not following[:1].islower():
            parts.append(line + "\n\n")
        else:
            parts.append(line + " ")
    return "".join(parts).strip()


def _with_words_joined(text: str) -> str:
    """Whether "self-care" or "rehabil-itation" keeps its hyphen is learnt from the rest of the text."""
    whole = _BROKEN_WORD.sub(" ", text).lower()
    words = Counter(re.findall(r"[^\W\d_]+", whole))
    compounds = Counter(re.findall(r"(?<![^\W\d_])(?=([^\W\d_]++-[^\W\d_]+))", whole))

    def joined(match: re.Match[str]) -> str:
        left, right = match[1].lower(), match[2].lower()
        as_one, as_two = words[left + right], compounds[f"{left}-{right}"]
        are_words = all(len(half) > 3 and words[half] for half in (left, right))
        is_name = match[2][0].isupper() and not match[1].isupper()
        keeps_hyphen = as_two > as_one or (not as_one and (are_words or is_name))
        return f"{match[1]}-{match[2]}" if keeps_hyphen else match[1] + match[2]

    return _BROKEN_WORD.sub(joined, text).replace(BREAK, "-")
