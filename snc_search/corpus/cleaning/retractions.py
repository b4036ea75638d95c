"""Retracted papers, and the notices that retract them."""

import re

from snc_search.corpus.cleaning.document_types import type_keys

_PAPER_TYPES = {"retracted", "retracted publication", "retracted article"}
_NOTICE_TYPES = {"retraction", "retraction of publication", "retraction notice", "retraction note"}
_WORD = r"retracted(?: (?:article|chapter|paper))?"
_MARKER = re.compile(
    rf"(?i)^(?:(?:{_WORD} ?(?::|[-–—] )|[\[(]{_WORD}[\])]:?) ?)+| ?[\[(]{_WORD}(?:\. see [^()]*)?[\])]\.?$"
)
_NOTICE_TITLE = re.compile(
    r"(?i)^\W?(?:(?:notice|statement) of retraction|retraction(?: notice| note| statement)?(?: to| for)?) ?:"
    r"|^retraction (?:notice|note)\b|\(retraction of vol"
)


def is_retraction_notice(title: str, type: str) -> bool:
    """Some publishers give the notice the paper's own marked title, and then only its type tells."""
    types = type_keys(type)
    if types & _PAPER_TYPES:
        return False
    if types & _NOTICE_TYPES:
        return True
    return "retract" in title.lower() and ("erratum" in types or bool(_NOTICE_TITLE.search(title)))


def is_retracted(title: str, type: str, flag: str) -> bool:
    """`flag` is a database's own, such as OpenAlex's `is_retracted`."""
    is_flagged = bool(type_keys(type) & _PAPER_TYPES) or flag.lower() in ("true", "yes", "1")
    is_marked = "retracted" in title.lower() and bool(_MARKER.search(title))
    return (is_flagged or is_marked) and not is_retraction_notice(title, type)


def without_retraction_marker(text: str) -> str:
    return _MARKER.sub("", text)
