"""The labels of a structured abstract, such as "BACKGROUND:"."""

import re

from snc_search.corpus.cleaning.notices import SENTENCE_START

LONGEST_ABSTRACT = 8_000
_PLAIN = (
    "purpose of review|recent findings|abstract|summary|background|introduction|context|purpose|aims?"
    "|objectives?|methods?|methodology|results?|findings|discussion|conclusions?"
)
_OPENING = ("abstract", "summary", "background", "introduction", "purpose", "objective", "objectives", "aim", "aims")
_ANY = (
    f"{_PLAIN}|materials?|design|approach|settings?|participants|patients|subjects|interventions?|measurements"
    "|measures?|outcomes?|main|key|primary|study|research|practical|social|implications|limitations|originality"
    "|value|importance|significance|statement|relevance|rationale|motivation|interpretation|analysis|data|sources"
    "|funding|trial|registration|ethics|dissemination|location|time period|major taxa studied|scope|highlights"
)
_WITH_COLON = re.compile(
    rf"(?=[A-Z])(?:{SENTENCE_START}(?i:(?:{_ANY})(?:(?: ?[/,&] ?| | and )(?:{_ANY})){{0,4}}(?:\(s\))?) ?(?::| [-–—] )"
    rf"|{SENTENCE_START}(?:[A-Z]+ ){{1,3}}(?:{_PLAIN.upper()}):|\b(?:{_PLAIN.upper()}):)[; ]*"
)
_BARE = re.compile(
    rf"(?=[A-Z]){SENTENCE_START}((?i:(?:materials? and )?(?:{_PLAIN})|design/methodology/approach|originality/value))"
    r"(\.?\s*)(?=[A-Z]|$)"
)


def without_labels(text: str, is_abstract: bool) -> str:
    """A label with no colon must be a usual opening, glued on, or one of several: "ContextNet" stays."""
    if len(text) > LONGEST_ABSTRACT:
        return text
    labels = _WITH_COLON.findall(text)
    # In someone's answer, a lone "Funding:" is what it is about.
    if is_abstract or len(labels) > 1 or (labels and re.match(rf"(?i)(?:{_PLAIN}):", labels[0])):
        text = _WITH_COLON.sub(" ", text)
    bare = [match for match in _BARE.finditer(text) if match[2] or match[1][-1].islower() or text == "ABSTRACT"]
    several = len({match[1].lower() for match in bare}) > 1
    for match in reversed(bare):
        heading = match.start() == 0 and match[1].lower() == "abstract" and not _is_name(text[match.end() :])
        glued = not match[2] and match.end() < len(text) and match[1].lower() in _OPENING
        if several or heading or glued:
            text = f"{text[: match.start()]} {text[match.end() :]}"
    return text


def _is_name(rest: str) -> bool:
    """As in "Abstract State Machines"."""
    return bool(rest) and all(word[0].isupper() for word in rest[:60].split()[:2])
