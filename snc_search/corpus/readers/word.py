"""The text of a Word file."""

import io
from collections import defaultdict

from snc_search.errors import InputError

# Text boxes are stored twice, moved text stays at its old place too, and a table of contents repeats the headings.
_RUNS = """.//w:r[not(
    ancestor::*[local-name() = 'Fallback' or local-name() = 'moveFrom']
    or ancestor::w:p/w:pPr/w:pStyle[starts-with(@w:val, 'TOC')]
)]"""


def word_text(content: bytes) -> str:
    """The body, with its tables and text boxes, and with tracked changes accepted. A blank line parts paragraphs."""
    from docx import Document
    from docx.oxml.ns import qn

    try:
        # The library's own paragraphs leave out tracked insertions and content controls.
        runs = Document(io.BytesIO(content)).element.body.xpath(_RUNS)
    except Exception as error:  # a damaged archive fails in many ways
        raise InputError(f"It is not a Word file that can be read ({error}). Save it again as .docx.") from None
    paragraphs = defaultdict(list)
    for run in runs:
        paragraphs[next(run.iterancestors(qn("w:p")), None)].append(run.text)
    return "\n\n".join(filter(None, ("".join(parts).strip() for parts in paragraphs.values())))
