"""spaCy's rules from fine tags to parts of speech, applied to many documents at once.

Its own matcher visits every rule at every token, which is a fifth of the time that parsing takes.
"""

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from spacy.tokens import Doc

ATTRIBUTES = ["TAG", "LOWER", "DEP", "IS_SPACE"]


def assign_parts_of_speech(docs: list["Doc"], rules: list[dict[str, Any]]) -> None:
    """`rules` are the patterns of the English pipeline's attribute ruler. A later rule overrides an earlier."""
    from spacy.parts_of_speech import IDS

    strings = docs[0].vocab.strings
    # A row of zeros after each document keeps a pattern from matching across two.
    gap = np.zeros((1, len(ATTRIBUTES)), np.uint64)
    table = np.concatenate([part for doc in docs for part in (doc.to_array(ATTRIBUTES), gap)])
    columns, pos = dict(zip(ATTRIBUTES, table.T.copy(), strict=True)), np.zeros(len(table), np.uint64)

    def holds(attribute: str, wanted: Any) -> np.ndarray:
        ((operator, values),) = wanted.items() if isinstance(wanted, dict) else [("IN", [wanted])]
        codes = np.array([strings[each] if isinstance(each, str) else each for each in values], np.uint64)
        return (columns[attribute] == codes[:, None]).any(0) == (operator == "IN")

    for rule in rules:
        for pattern in rule["patterns"] if "POS" in rule["attrs"] else []:
            tests = [np.roll(holds(*test), -place) for place, token in enumerate(pattern) for test in token.items()]
            pos[np.flatnonzero(np.all(tests, axis=0)) + rule["index"] % len(pattern)] = IDS[rule["attrs"]["POS"]]
    for doc, own in zip(docs, np.split(pos, np.cumsum([len(doc) + 1 for doc in docs])), strict=False):
        doc.from_array(["POS"], own[:-1, None])
