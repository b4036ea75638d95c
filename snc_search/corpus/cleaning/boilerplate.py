"""Signatures, disclaimers and footers: sentences that are attached to many different texts.

People repeat real sentences too, and news repeats whole stories. So a repeated sentence goes only if it is a known
formula, or if it is common, always opens or closes a text, and has words that the texts otherwise hardly use.
"""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import takewhile

from snc_search.corpus.cleaning.record import Record

SAMPLE = 3_000
FEWEST_TEXTS = 5
COMMON_NAME, COMMON_PROSE = 0.1, 0.3  # shares of the texts
NEARLY_ALWAYS = 0.9
HARDLY = 0.1  # texts that use a word elsewhere, for each text that has the sentence
FEWEST_WORDS = 6  # shorter sentences repeat by chance

_GAP = re.compile(r"((?<=[.!?]) |\n+)")
_SIGN_OFF = r"(?:(?:with )?(?:best|kind|warm|many) )?(?:regards|wishes|thanks|thank you|cheers)|(?:yours )?sincerely|--"
_SIGN_OFF_LINE = re.compile(rf"(?i)(?:{_SIGN_OFF}|best|yours faithfully)[,.!]?")
_FORMULA = re.compile(
    rf"(?i)^(?:{_SIGN_OFF}|best)(?:[,.!]?$|, (?-i:[A-Z]\w+(?:$|[,.]| [A-Z])))|^(?:dear|hello|hi) [\w .]{{1,30}},$"
    r"|^advertisement$|^sent from (?:my|mail|outlook|yahoo)|^get outlook for|^to unsubscribe|^(?:tel|fax|phone)\b\W*\d"
    r"|\bthis (?:e-?mail|message|communication)\b.{0,120}\b(?:confidential|intended|in error|virus|sent to)"
    r"|\b(?:disclosure|distribution|dissemination|copying)\b.{0,120}\bprohibited"
    r"|\b(?:intended recipient|notify the sender|before printing|all rights reserved|click here)"
    r"|\b(?:(?:sign up|subscribe) (?:for|to) our|follow us on|we use cookies|i am a bot|action was performed auto)"
    r"|\bmay not be (?:published|reproduced)|\bregistered (?:office|in england)|\bcontact the moderators"
)
_LONG_WORD = re.compile(r"[^\W\d_]{5,}")


def without_boilerplate(records: list[Record], cleaned: Counter[str]) -> list[Record]:
    boilerplate = _boilerplate_in([record.body for record in records])
    if not boilerplate:
        return records
    shortened = [replace(record, body=_without(record.body, boilerplate)) for record in records]
    cleaned["signatures and boilerplate removed"] += sum(
        new != old for new, old in zip(shortened, records, strict=True)
    )
    return shortened


def _boilerplate_in(texts: list[str]) -> set[str]:
    different = list(dict.fromkeys(filter(None, texts)))
    sample = [_GAP.split(text)[::2] for text in random.Random(0).sample(different, min(SAMPLE, len(different)))]
    counts = Counter(sentence for sentences in sample for sentence in set(sentences))
    repeated = {sentence for sentence, count in counts.items() if sentence and count >= FEWEST_TEXTS}
    formulas = set(filter(_FORMULA.search, repeated))
    common = {
        each
        for each in repeated
        if counts[each] >= len(sample) * (COMMON_NAME if _is_name_or_address(each) else COMMON_PROSE)
    }
    if not common - formulas:
        return formulas

    at_an_edge = Counter(each for sentences in sample for each in _edges(sentences, repeated, formulas))
    whole_texts = {sentences[0] for sentences in sample if len(sentences) == 1}
    attached = {each for each in common - whole_texts if at_an_edge[each] >= NEARLY_ALWAYS * counts[each]}
    if not attached:
        return formulas
    used = Counter(word for sentences in sample for word in _long_words(set(sentences) - attached - formulas))

    def is_off_topic(sentence: str) -> bool:
        words = _long_words({sentence})
        return 2 * sum(used[word] < HARDLY * counts[sentence] for word in words) > len(words)

    return formulas | set(filter(is_off_topic, attached))


def _without(text: str, boilerplate: set[str]) -> str:
    """A text that is nothing else stays whole: "Thank you" may be someone's answer."""
    parts = _GAP.split(text)
    in_signature = False
    for place in range(0, len(parts), 2):
        sentence = parts[place]
        if sentence in boilerplate:
            parts[place] = ""
            if place > 0 and "\n" in parts[place - 1] and _SIGN_OFF_LINE.fullmatch(sentence):
                in_signature = True
        elif in_signature and _is_name_or_address(sentence):
            parts[place] = ""
        else:
            in_signature = False
    return "".join(parts).strip() or text


def _edges(sentences: list[str], repeated: set[str], formulas: set[str]) -> set[str]:
    """The repeated sentences that open and close a text, unless they are most of it, as in the copy of a story."""
    own = sum(len(sentence) for sentence in sentences if sentence not in repeated)
    found: set[str] = set()
    for order in (sentences, sentences[::-1]):
        edge = list(takewhile(repeated.__contains__, order))
        prose = sum(len(each) for each in edge if each not in formulas and not _is_name_or_address(each))
        if own and prose <= 1.5 * own and len(" ".join(edge).split()) >= FEWEST_WORDS:
            found.update(edge)
    return found


def _is_name_or_address(line: str) -> bool:
    words = line.split()
    return len(words) <= 12 and 3 * sum(word.isalpha() and word.islower() for word in words) <= len(words)


def _long_words(sentences: set[str]) -> set[str]:
    return set(_LONG_WORD.findall(" ".join(sentences).lower()))
