"""The labels of a structured abstract, such as "BACKGROUND:". When unsure, the word stays."""

import re

from snc_search.corpus.cleaning.notices import SENTENCE_START

LONGEST_ABSTRACT = 8_000

_OPENING = "abstract|summary|background|introduction|purpose|objectives?|aims?"
_LATER = (
    "(?:materials? and |patients and |search )?methods?(?: and results)?|methodology|design/methodology/approach"
    "|search strategy|selection criteria|data collection and analysis|(?:main |key )?results?|(?:recent )?findings"
    "|discussion|(?:authors?['’]?s? |reviewers?['’]?s? |main )?conclusions?|originality/value|plain language summary"
)
_PLAIN = f"purpose of review|{_OPENING}|context|{_LATER}"
_ANY = (
    f"{_PLAIN}|materials?|design|approach|settings?|participants|patients|subjects|interventions?|measurements"
    "|measures?|outcomes?|main|key|primary|study|research|practical|social|implications|limitations|originality"
    "|value|importance|significance|statement|relevance|rationale|motivation|interpretation|analysis|data|sources"
    "|funding|trial|registration|ethics|dissemination|location|time period|major taxa studied|scope|highlights"
    "|clinical|hypothesis|procedures?|animals(?: studied)?|case (?:presentation|description)|synthesis|principal"
)
_PUNCTUATED = rf"{SENTENCE_START}(?i:(?:{_ANY})(?:(?:,? and | ?[/,&] ?| )(?:{_ANY})){{0,4}}(?:\(s\))?) ?(?::| [-–—] )"
_CAPITALS = rf"{SENTENCE_START}(?:[A-Z]+ ){{1,3}}(?:{_PLAIN.upper()}):|\b(?:{_PLAIN.upper()}):"
_WITH_COLON = re.compile(rf"(?=[A-Z])(?:{_PUNCTUATED}|{_CAPITALS})[; ]*")
_WITH_COLON_AMONG_CAPITALS = re.compile(rf"{_PUNCTUATED}[; ]*")
_BARE = re.compile(
    rf"(?=[A-Z]){SENTENCE_START}(?P<label>(?i:(?:{_PLAIN})(?: and (?:clinical )?(?:{_ANY}))?))"
    r"(?P<gap>\.?\s*)(?=[A-Z]|$)"
)

# No name goes on with one of these, so the word before is a label.
_FIRST_WORD = (
    r"(?:The|This|These|There|An?|We|Our|It|In|To(?= [a-z])|As|At|For|With|Although|While|When|Despite|Many|Most"
    r"|Several|Recent|Recently|Over|Since|During|After|By|On|From|Given|Both|All|One|Two|Three|Four|Five|Six|Ten"
    r"|Twenty|Background|Purpose|Objectives?|Introduction|Aims?)[ ,:]"
)
_NEW_SENTENCE = re.compile(_FIRST_WORD)
_HEADING = re.compile(rf"Abstract {_FIRST_WORD}")
_NAME = re.compile(r"[A-Z]\S* [A-Z]")
_ABSTRACT_THING = re.compile(r"(?:Syntax|Interpretation|State|Data type|Algebra|Art|Machine|Reasoning|Concept)s?\b")


def have_headings(texts: list[str]) -> bool:
    """Whether these texts come from a source that begins abstracts with the word "Abstract"."""
    return sum(bool(_HEADING.match(text)) for text in texts) > 1


def without_labels(text: str, title: str, is_abstract: bool, headings_usual: bool) -> str:
    if len(text) > LONGEST_ABSTRACT:
        return text
    if text.isupper():  # then a capital shows nothing
        return "" if text == "ABSTRACT" else _without_punctuated(text, _WITH_COLON_AMONG_CAPITALS, is_abstract)
    text = _without_punctuated(text, _WITH_COLON, is_abstract).strip()
    if (first := _BARE.match(text)) and _is_heading(first, title, headings_usual):
        text = text[first.end() :]
    return _without_bare(text, title)


def _without_punctuated(text: str, pattern: re.Pattern[str], is_abstract: bool) -> str:
    """In someone's answer a lone "Funding:" is what it is about, and "Funding - or its lack" is a sentence."""
    if not (":" in text or " - " in text or " – " in text or " — " in text):
        return text
    labels = list(pattern.finditer(text))

    def is_sure(label: re.Match[str]) -> bool:
        begins_anew = not text[label.end() : label.end() + 1].islower()
        if re.match(rf"(?i)(?:{_PLAIN})\b", label[0]) or (is_abstract and label[0].isupper() and not text.isupper()):
            return begins_anew or ":" in label[0]
        return begins_anew and (len(labels) > 1 or (is_abstract and label.start() > 0))

    if not any(map(is_sure, labels)):
        return text
    dashes_usual = any(":" not in label[0] and is_sure(label) for label in labels)
    return pattern.sub(lambda label: " " if ":" in label[0] or dashes_usual else label[0], text)


def _without_bare(text: str, title: str) -> str:
    """A label with no colon must be one of several, or else plainly apart from the sentence that follows."""
    found = [each for each in _BARE.finditer(text) if each["gap"] or each["label"][-1].islower()]
    labels = [each for each in found if not _recurs(each, title)]
    likely = {each["label"].lower() for each in labels if _is_apart(each) or not _NAME.match(text, each.end())}
    apart = sum(map(_is_apart, labels))
    goes_on = any(re.match(_LATER, name) for name in likely)
    concludes = len(likely) > 1 and any("conclusion" in name for name in likely)
    structured = apart > 1 or concludes or (goes_on and len(likely) + apart > 2)
    for each in reversed(labels):
        opens = each.start() == 0 and re.match(_OPENING, each["label"].lower()) and _is_apart(each)
        if opens or (structured and (each["label"].lower() in likely or len(labels) > 2)):
            text = f"{text[: each.start()]} {text[each.end() :]}"
    return text


def _is_heading(label: re.Match[str], title: str, headings_usual: bool) -> bool:
    """Not so in "Abstract Syntax trees"."""
    if label["label"].lower() != "abstract" or _recurs(label, title):
        return False
    rest = label.string[label.end() :]
    if not rest or _is_apart(label):
        return True
    if _NAME.match(rest) or _ABSTRACT_THING.match(rest):
        return False
    return headings_usual or rest.split()[0].lower() in title.lower().split()


def _is_apart(label: re.Match[str]) -> bool:
    """Glued on, in capitals, on a line of its own, or before a word that begins a sentence."""
    if label.end() == len(label.string):
        return False
    return label["gap"] != " " or label["label"].isupper() or bool(_NEW_SENTENCE.match(label.string, label.end()))


def _recurs(label: re.Match[str], title: str) -> bool:
    """With its next word it is a term that is used again, as "AbstractFactory" or "Background Noise" may be."""
    next_word = re.match(r"\w*", label.string[label.end() :])
    if not next_word or _NEW_SENTENCE.match(label.string, label.end()) or len(next_word[0]) < 3:
        return False
    return f"{title[:1000]} {label.string}".lower().count((label[0] + next_word[0]).lower()) > 1
