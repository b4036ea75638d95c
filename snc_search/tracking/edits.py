"""Names and descriptions are ours only until a user edits them in MLflow."""

import re

from snc_search.codec import digest
from snc_search.tracking.ledgers.ledger import DESCRIPTION, RUN_NAME, Tags

# Each has a tag with the digest of what we last wrote.
_WRITTEN = {RUN_NAME: "snc.written.name", DESCRIPTION: "snc.written.description"}
_RELEASED_NAME = re.compile(
    r"(extractor|selection|measure): \S+( / \S+)*|\S+( / \S+){3}"
)  # store format 1 had no digest


def unless_edited(held: Tags, wanted: Tags) -> Tags:
    """The tags to write for the wanted name or description."""
    changes: Tags = {}
    for tag, value in wanted.items():
        if held.get(tag, "") != value and _is_ours(held, tag):
            changes |= {tag: value, _WRITTEN[tag]: _digest(value)}
    return changes


def _is_ours(held: Tags, tag: str) -> bool:
    if _WRITTEN[tag] in held:
        return held[_WRITTEN[tag]] == _digest(held.get(tag, ""))
    return tag not in held or (tag == RUN_NAME and bool(_RELEASED_NAME.fullmatch(held[tag])))


def _digest(text: str) -> str:
    return digest(text)[:8]
