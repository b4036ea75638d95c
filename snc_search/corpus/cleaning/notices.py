"""What publishers and databases add to an abstract, or put in its place."""

import re

LONGEST_NOTICE = 700
SENTENCE_START = r"(?:^|(?<=[.!?)\]”\"\n])|(?<=[.!?;)\]”\"\n] ))"

_YEAR = r"(?:19|20)\d\d\b"
_DATED = rf"{_YEAR}(?=[\s,.-]*(?:\d{{4}}\s)?(?:[A-Z]|by\b|the author|$))"
_COPYRIGHT = r"(?:Crown )?(?i:copyright):?\s*"
_NAMES = r"(?:(?:[A-Z&(]\S*|and|of|the|for|by)\s+){0,10}"
_COMPANY = (
    r"(?:Ltd|Inc|LLC|B\.\s?V|GmbH|AG|S\.A|SAS|Press|Publish\w+|Elsevier|Springer|Wiley|IEEE|ACM|MDPI|Society"
    r"|Authors?(?:\(s\))?)"
)
_RESERVED = r"(?i:all rights reserved)\.?"

# Each starts a notice that runs to the end. None fits a sentence that is about copyright.
_ANYWHERE = [
    rf"(?:{_COPYRIGHT}|(?<!\w))[©Ⓒⓒ](?=\s*(?:[\dA-Z(©]|the\b|by\b|\w+[A-Z]))",
    rf"[©Ⓒⓒ]\s*{_DATED}",
    rf"(?:{_COPYRIGHT})?\([cC]\)\s*{_DATED}",
    r"Copyright of .{1,200}? is the property of",
]
_AS_A_SENTENCE = [
    rf"{_COPYRIGHT}(?:{_DATED}|\([cC]\)|{_NAMES}{_YEAR}\.?$|(?:is )?held by the (?:owner|author))",
    rf"Copyright: (?=[A-Z].{{0,80}}$)|(?:Copyright )(?=[A-Z]){_NAMES}{_COMPANY}\.?$",
    rf"(?:\([cC]\)\s*|{_YEAR},?\s+){_NAMES}{_COMPANY}[.,]*(?:\s+[A-Z(]|\s*{_YEAR}|\s*$)",
    rf"Published (?:under licen[cs]e )?by\s+{_NAMES}{_COMPANY}\b(?!,? (?!on behalf)[a-z]+ )",
    rf"Published {_YEAR}(?:\. This article| by [A-Z])",
    rf"(?:{_YEAR},?\s+)?{_NAMES}{_RESERVED}(?=$|\s+[A-Z\[(])",
    r"This (?:is an open[- ]access article|article is (?:protected by copyright|licensed under))",
]
_NOTICE = re.compile(f"{'|'.join(_ANYWHERE)}|{SENTENCE_START}(?:{'|'.join(_AS_A_SENTENCE)})")
_HINT = re.compile(r"[©Ⓒⓒ]|opyright|OPYRIGHT|\([cC]\)|eserved|Published|This (?:is an|article is)|\. [12]\d\d\d")

# These have a clear end, so they can go from the middle too.
_ENCLOSED = re.compile(
    r"(?:\(English\) )?\[(?:ABSTRACT FROM \w+|Copyright &y& \w+)\]|\(Psyc\w+ Database Record[^.]{0,60}?reserved\)"
    rf"|(?:Copyright )?(?:©|\([cC]\)) ?{_YEAR}.{{0,150}}?{_RESERVED}"
)
_OWNER = (
    r"(?:(?:[A-Z&(]\S*|and|of|the|for|by|part|to|under|exclusive|licen[cs]e)\s+){0,14}?[A-Z]\S*\.(?=\s|$)"
    rf"|(?:[A-Z&]\S*\s+){{0,4}}?(?:{_COMPANY}\b[.,]*\s*)+"
)
# Scopus puts some notices first, often with no full stop between the owner and the abstract.
_LEADING = re.compile(
    rf"(?:{_COPYRIGHT})?(?:©\s*(?:{_YEAR})?|\([cC]\)\s*{_YEAR}),?\s*(?:{_OWNER})?(?:\s*Published by (?:{_OWNER}))?"
)
_LEGAL = re.compile(r"(?i)reserved|licen[cs]|publish|copy|permission|open.access")
_ORDINARY_WORD = re.compile(r"(?<!\S)(?!part\b|author|behalf\b|under\b)[a-z]{4,}")
_PLACEHOLDER = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?|abstract (?:is )?(?:not |un)available|n/a)\W*",
    re.IGNORECASE,
)


def is_placeholder(text: str) -> bool:
    return len(text) < 60 and bool(_PLACEHOLDER.fullmatch(text))


def without_notices(text: str) -> str:
    """An open-ended notice is cut only at the start or near the end, so that no real text is lost."""
    if "[" in text or "eserved" in text:
        text = _ENCLOSED.sub("", text).strip()
    while leading := _LEADING.match(text):
        text = text[leading.end() :].lstrip()
    start = max(0, len(text) - LONGEST_NOTICE)
    if _HINT.search(text, start):
        for found in _NOTICE.finditer(text, start):
            if _is_notice(text[: found.start()].rstrip(), text[found.start() :]):
                return without_notices(text[: found.start()].rstrip())
    return text


def _is_notice(before: str, tail: str) -> bool:
    """In "we used NVivo © Version 12 to code the answers", the prose goes on."""
    if tail.startswith("(c)") and "(b)" in before and not before.endswith("."):
        return False  # an item of a list
    by_itself = tail.startswith("©") and before.endswith((".", "!", "?"))
    return by_itself or bool(_LEGAL.search(tail)) or not _ORDINARY_WORD.search(tail)
