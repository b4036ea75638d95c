"""Copyright notices, and what else publishers and databases add to an abstract. When unsure, the text stays."""

import re

LONGEST_NOTICE = 700
OWNERS_WORDS = 3
SENTENCE_START = r"(?:^|(?<=[.!?)\]”\"\n])|(?<=[.!?;)\]”\"\n] ))"

_YEAR = r"(?:19|20)\d\d\b"
_SIGN = r"(?:[©Ⓒⓒ]|\([cC]\))"
_COPYRIGHT = r"(?:Crown )?(?i:copyright):?\s*"
_NAMES = r"(?:(?:[A-Z&(]\S*|and|of|the|for|by)\s+){0,10}"
_COMPANY = (
    r"(?=[A-Z])(?i:Ltd|Limited|Inc|LLC|B\.?\s?V|GmbH|AG|S\.A|SAS|Press|Publish(?:ers?|ing)|Elsevier|Springer|Wiley"
    r"|IEEE|ACM|MDPI|Society|Authors?(?:\(s\))?)(?!\w)"
)
_RESERVED = r"(?i:all rights reserved)\.?"

# These begin a notice, whose owner may have a few words in lower case.
_SURE_START = (
    rf"(?:^|(?<=[.!?\n])|(?<=[.!?] ))(?:[©Ⓒⓒ](?=\s*(?:[\dA-Z(©]|the\b|by\b|\w+[A-Z]|$))|\(C\) {_YEAR},? [A-Z])"
    rf"|{SENTENCE_START}(?:{_COPYRIGHT}(?:[©Ⓒⓒ]|\([cC]\)\s*{_YEAR}|(?:is )?held by the (?:owner|author))"
    r"|Copyright: [A-Z]\w+ [A-Z]"
    r"|(?i:this is an open[- ]access article,? (?:distributed|under|published|licensed)"
    r"|this article is (?:protected by copyright|licensed under|a U\.?S\.? Government work)))"
    r"|Copyright of .{1,200}? (?i:is the property of .{1,200}? and its content)"
)
# These begin one only if names follow, and no prose.
_LIKELY_START = (
    rf"{SENTENCE_START}[©Ⓒⓒ]|(?:{_COPYRIGHT})?{_SIGN}\s*(?:{_YEAR}[\s,.-]*(?:\d{{4}}\s)?(?:[A-Z]|by\b|the\b)|{_NAMES}{_COMPANY})"
    rf"|{SENTENCE_START}(?:{_COPYRIGHT}(?:{_YEAR}|\([cC]\)|{_NAMES}(?:{_YEAR}|{_COMPANY}))|Copyright:|\([cC]\)\s*{_YEAR}"
    rf"|{_YEAR},?\s+{_NAMES}{_COMPANY}[.,]*(?:(?<=\.)\s+[A-Z(]|\s*{_YEAR}|\s*$)"
    rf"|Published (?:(?i:under licen[cs]e )?by\s+{_NAMES}(?:{_COMPANY}|on behalf)|{_YEAR}(?:\. (?i:this article)| by))"
    rf"|(?:{_YEAR},?\s+)?(?:{_NAMES}{_COMPANY}[.,]*\s+)?(?=A){_RESERVED})"
)
_START = re.compile(f"(?=[\\d©Ⓒⓒ(A-Zc])(?:(?P<sure>{_SURE_START})|{_LIKELY_START})")
_HINT = re.compile(r"[©Ⓒⓒ]|opyright|\([cC]\)|eserved|Published|[Tt]his (?:is an|[Aa]rticle is)|\. [12]\d\d\d")
_SENTENCE = re.compile(r".+?(?:[.!?]\s+(?=[A-Z©(\[])|\n|$)", re.DOTALL)
_LEGAL = re.compile(
    r"(?i)\b(?:copyright\w*|reserv[eé]\w+|réservés|vorbehalten|licen[cs]\w+|permissions?|open.access|public domain"
    r"|creative commons|government work|published (?:by|with)|publisher|publicado|publié|re-?use|reproduc(?:ed|tion)"
    r"|warranty|abridged|users (?:may|should)|permitted|written consent"
    r"|may not be published|is a U\.?S|article is highlighted|journal compilation)\b"
)
_PROSE_WORD = re.compile(
    r"(?<!\S)(?:[a-z]{4,}|is|are|was|has|had|we|it)\b(?<!\bpart)(?<!author)(?<!authors)(?<!behalf)(?<!under)"
    r"(?<!rights)(?<!reserved)(?<!exclusive)(?<!licen[cs]e)(?<!published)(?<!copyright)(?<!trading)"
)
_VERB = re.compile(r" (?:is|are|was|were|has|have|had) ")
_ORGANISATION = re.compile(r"\b(?:foundation|society|association|institute|academy|council|federation|press)\.?\s*$")
_END_OF_OWNER = re.compile(r"\b(?:Ltd|Limited|Inc|LLC|B\.?V|GmbH|AG|SAS|IEEE|ACM|Authors?(?:\(s\))?)\.? (?=[A-Z])")

# These have a clear end, so they can go from the middle too.
_TAG = re.compile(
    r"(?i)(?:\(English\) )?\[(?:ABSTRACT FROM \w+|Copyright &y& \w+)\]|\(Psyc\w+ Database Record[^.]{0,60}?reserved\)"
    r"|\(ABSTRACT TRUNCATED(?: AT \d+ WORDS)?\)\.?"
)
_ENCLOSED = re.compile(rf"(?:Copyright )?{_SIGN} ?{_YEAR}.{{0,150}}?{_RESERVED}")
_OWNER = (
    r"(?:(?!(?:Ltd|Inc|Authors) [A-Z])(?:[A-Z&(]\S*|and|of|the|for|by|part|to|under|exclusive|licen[cs]e)\s+){0,14}?"
    r"[A-Z]\S*\.(?=\s|$)"
    rf"|(?:[A-Z&]\S*\s+){{0,4}}?(?:{_COMPANY}[.,]*\s*){{1,5}}"
)
# Scopus puts some notices first, often with no full stop between the owner and the abstract.
_LEADING = re.compile(
    rf"(?:(?:{_COPYRIGHT})?(?:©\s*{_YEAR}|©(?! [a-z])|\([cC]\)\s*{_YEAR}(?! [a-z])),?\s*(?:{_OWNER})?"
    rf"(?:\s*Published by (?:{_OWNER}))?\s*){{1,3}}"
)
_SMALL_WORDS = re.compile(
    r"\b(?:And|Of|The|For|By|To|On|Behalf|An|Is|Are|Was|Were|Has|Have|Had|Been|We|It|They|Their|That|This|These"
    r"|Which|With|From|Than)\b"
)


def without_notices(text: str) -> str:
    """An open-ended notice is cut only at the start or near the end."""
    if "[" in text or "(Psyc" in text or "(PSYC" in text or "(ABSTRACT" in text:
        text = _TAG.sub("", text).strip()
    if leading := _LEADING.match(_in_mixed_case(text[:LONGEST_NOTICE])):
        text = text[leading.end() :]
    head, tail = text[: -2 * LONGEST_NOTICE], text[-2 * LONGEST_NOTICE :]
    text = head + _without_closing_notice(tail)
    if "eserved" in text:
        text = _ENCLOSED.sub(lambda notice: notice[0] if _PROSE_WORD.search(notice[0]) else "", text)
    return text.strip()


def _without_closing_notice(text: str) -> str:
    cased, place = _in_mixed_case(text), max(0, len(text) - LONGEST_NOTICE)
    if not _HINT.search(cased, place):
        return text
    kept = text[:place]
    while start := _START.search(cased, place):
        if end := _end_of_notice(cased, start):
            kept, place = kept + text[place : start.start()], end
        else:
            kept, place = kept + text[place : start.start() + 1], start.start() + 1
    return kept + text[place:]


def _end_of_notice(text: str, start: re.Match[str]) -> int | None:
    """A notice goes on while its sentences are names or legal terms."""
    first, *others = _SENTENCE.finditer(text, start.start())
    if prose := _PROSE_WORD.search(first[0]):
        if not start["sure"]:
            return None
        owners = list(_END_OF_OWNER.finditer(first[0], 0, prose.start()))
        if owners and not _LEGAL.search(first[0], owners[-1].end()):  # no full stop parts it from the next sentence
            return first.start() + owners[-1].end()
        if not (_LEGAL.search(first[0]) or _is_owner(first[0])):
            return None
    end = first.end()
    for sentence in others:
        if _PROSE_WORD.search(sentence[0]) and not _LEGAL.search(sentence[0]):
            # In "we used Excel © 2016 Microsoft. Three themes emerged", the sign belongs to a product.
            return end if start["sure"] or _LEGAL.search(text, start.start(), end) else None
        end = sentence.end()
    before = text[: start.start()].rstrip()
    is_item_of_a_list = first[0].startswith("(c)") and "(b)" in before and not before.endswith(".")
    return None if is_item_of_a_list else end


def _is_owner(sentence: str) -> bool:
    """A name may have a few words in lower case, or more if it ends as an organisation's does."""
    is_short = len(_PROSE_WORD.findall(sentence)) <= OWNERS_WORDS
    return (is_short or bool(_ORGANISATION.search(sentence))) and not _VERB.search(sentence)


def _in_mixed_case(text: str) -> str:
    """Text in capitals, as bibliometrix saves it, with each letter in its place but cased as the patterns expect."""
    if not text.isupper():
        return text
    titled = re.sub(r"[A-Z]+", lambda word: word[0].capitalize(), text)
    return _SMALL_WORDS.sub(lambda word: word[0].lower(), titled).replace(". this ", ". This ")
