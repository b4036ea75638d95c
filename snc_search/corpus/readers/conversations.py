"""Chats and meetings in which a name and a time open each turn: WhatsApp, Zoom, Otter and Teams."""

import re
from collections import Counter

from snc_search.corpus import limits

OPENING_CHARACTERS = 20_000
LONGEST_PREAMBLE = 2_000
FEWEST_TURNS = 3

_CLOCK = r"\d{1,2}(?::\d\d){1,2}(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_DATE = r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4}"
_NAME = r"[^\W\d_a-z][\w.'’-]*(?:,? [\w.'’()/-]+){0,4}?"
_HEADINGS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        # WhatsApp's own notices have no name.
        rf"^\u200e?\[?(?P<date>{_DATE}),? {_CLOCK}(?:\]| -) (?:(?P<name>[^:\n]{{1,50}}):(?: |$))?",
        rf"^\[(?P<name>[^\[\]\n]{{1,50}})\] {_CLOCK} *$",
        rf"^(?P<name>{_NAME})[ \t]+[(\[]?{_CLOCK}[)\]]?:? *$",
        rf"^(?:(?P<date>{_DATE}) )?{_CLOCK}\s+From +(?P<name>[^:\n]{{1,100}}):",
    )
]
_NOT_SAID = re.compile(
    r"(?m)^\u200e.*|<(?:Media omitted|This message was edited|attached: [^<>\n]*)>|^\S+ \(file attached\)$"
    r"|^(?:This message was deleted|You deleted this message)\.?$"
)


def turns_of(text: str) -> list[dict[str, str]]:
    """What was said in each turn, and on which date. There are none if the text is no such conversation."""
    heading = next((each for each in _HEADINGS if _opens_turns(each, text)), None)
    if heading is None:
        return []
    found = list(limits.limited(heading.finditer(text)))
    preamble = text[: found[0].start()].strip()
    turns = [{"text": preamble}] if preamble else []
    for turn, end in zip(found, [*(each.start() for each in found[1:]), len(text)], strict=True):
        said = text[turn.end() : end] if turn["name"] else ""
        turns.append({"text": _NOT_SAID.sub("", said).strip()})
        if date := turn.groupdict().get("date"):
            turns[-1]["date"] = date
    return turns


def _opens_turns(heading: re.Pattern[str], text: str) -> bool:
    """From near the top, and with speakers who come again, unlike the items of an agenda."""
    found = list(heading.finditer(text, 0, OPENING_CHARACTERS))
    if len(found) < FEWEST_TURNS or found[0].start() > LONGEST_PREAMBLE:
        return False
    names = Counter(each["name"] for each in found if each["name"])
    return 2 * sum(count for count in names.values() if count > 1) > len(found)
