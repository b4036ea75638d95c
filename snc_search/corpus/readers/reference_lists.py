"""A paper without its list of references, whose names and journals would fill a map."""

import re
from collections import Counter

_HEADING = re.compile(
    r"(?im)^(?:[\dIVX]+\.? *)?(?:references?(?: cited| and notes)?|bibliograph(?:y|ie)|works cited|literature cited"
    r"|literatur(?:verzeichnis)?|références|referencias|referências|bibliograf[ií]a):?$"
)
_YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")
LONGEST_ENTRY = 700
FEWEST_ENTRIES = 5


def without_reference_lists(text: str, noted: Counter[str]) -> str:
    """A list runs from its heading for as long as years follow closely on each other."""
    kept, place = [], 0
    while heading := _HEADING.search(text, place):
        end, entries = heading.end(), 0
        while year := _YEAR.search(text, end, end + LONGEST_ENTRY):
            end, entries = year.end(), entries + 1
        if entries < FEWEST_ENTRIES:
            kept.append(text[place : heading.end()])
            place = heading.end()
            continue
        kept.append(text[place : heading.start()])
        place = end + len(text[end : end + LONGEST_ENTRY].partition("\n")[0])
        noted["lists of references removed"] += 1
    return "".join([*kept, text[place:]])
