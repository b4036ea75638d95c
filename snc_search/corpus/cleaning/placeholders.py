"""What programs and databases write where there is no value."""

import re

LONGEST_PLACEHOLDER = 80

_FIELD = r"(?:abstract|title|text|author name|(?:author )?key ?words?|(?:index )?terms)"
_PLACEHOLDER = re.compile(
    r"\W*(?:n[/.]?a|na[nt]|null|none|undefined|not (?:available|applicable|provided|found)"
    rf"|no {_FIELD}(?: (?:is|are))?(?: (?:available|provided|found|assigned))?(?: for this \w+)?"
    rf"|{_FIELD} (?:is )?(?:not |un)available)\W*"
    r"|\\?[\[(<] ?(?:deleted|removed|blank|empty|missing|media omitted)(?: by \w+)? ?\\?[\])>]"
    r"|\\N|#(?:name\?|value!|ref!)|[-–—.?_ ]+",
    re.IGNORECASE,
)


def is_placeholder(text: str) -> bool:
    return len(text) <= LONGEST_PLACEHOLDER and bool(_PLACEHOLDER.fullmatch(text.strip()))
