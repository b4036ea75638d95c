"""Speakers' labels, timestamps, and a transcriber's notes such as "[laughs]"."""

import re
from collections import Counter
from collections.abc import Container

TURNS = 3  # a label that begins so many lines is a speaker's

_CLOCK = r"\d{1,2}(?::\d\d){1,2}(?:[.,-]\d{1,3})?(?: ?[AP]M)?"
_TIME = rf"[\[(#]?{_CLOCK}(?: ?(?:-->|[-–]) ?{_CLOCK})?[\])#]?"
_NAME = r"[^\W\d_a-z][\w.'’-]{0,25}(?:,? (?:(?:van|von|de|der|da|al) ){0,2}[^\W_a-z][\w.'’-]{0,25}){0,3}"
_ROLE = (
    r"(?=[A-Z])(?i:interviewe[re]|participant|respondent|moderator|facilitator|informant|speaker(?=[ _]?\d))"
    r"(?:[ _]?#?[A-Z]?\d{1,4}| [A-Z]\w{0,15})?"
)
# "Ada:", "Ada [00:10]:", "[00:10] Ada:", or "Ada 0:10" on a line of its own.
_LABEL = re.compile(
    rf"^(?:{_TIME} ?-? ?)?[*\[]{{0,2}}({_NAME})(?: \([^()\n]{{1,30}}\))?[*\]]{{0,2}}"
    rf"(?:(?: ?{_TIME})? ?:(?![\d/])\*{{0,2}}| {_TIME}$) ?",
    re.MULTILINE,
)
_ROLE_LABEL = re.compile(rf"(?:^|(?<=[.!?\]] ))(?:{_TIME} )?{_ROLE}(?: ?{_TIME})?: ?", re.MULTILINE)
_OPENING_TIME = re.compile(rf"^{_TIME}(?:$|(?<=[\])#]) ?)", re.MULTILINE)
_TIMESTAMP = re.compile(rf"^{_TIME}(?:$| (?=[A-Z]))| ?(?=[\[(#]){_TIME}(?<=[\])#])", re.MULTILINE)

_SOUND = (
    r"laugh(?:s|ing|ter|ed)?|chuckl(?:es|ing)|giggl(?:es|ing)|sighs?|sighing|coughs|clears throat|cross[- ]?talk"
    r"|inaudible|unintelligible|indistinct|indiscernible|applause|(?:long|short) pause|pauses"
)
_NOTE = (
    rf"{_SOUND}|pause|silence|music|noise|unclear|cough(?:ing)?|crying|nods|interruption|overlapping|phone rings"
    r"|redacted|affirmative|phonetic"
)
_SOUNDS = re.compile(
    rf"\[(?:[a-z]+ ){{0,2}}(?:{_NOTE})(?: [a-z]+){{0,2}}(?:,? {_CLOCK})?\]"
    rf"|(?:\(\(?|\*)(?:(?:both|all) )?(?:{_SOUND})(?:,? {_CLOCK})?(?:\){{1,2}}|\*)",
    re.IGNORECASE,
)


def speakers_across(texts: list[str], are_lines_of_a_file: bool) -> set[str]:
    """The speakers, if each text is one turn of a conversation. In a survey, "Parking:" is what an answer is about."""
    labels = [label for text in texts if (label := _LABEL.match(text))]
    if 2 * len(labels) <= len(texts):
        return set()
    if are_lines_of_a_file or any(_is_surely_a_speaker(label) for label in labels):
        return _speakers(labels)
    return set()


def without_transcript_marks(text: str, known_speakers: Container[str]) -> str:
    if "[" in text or "(" in text or "*" in text:
        *parts, last = _SOUNDS.split(text)
        text = "".join(part.removesuffix(" ") for part in parts) + last
    if ":" not in text:
        return text
    speakers = _speakers(list(_LABEL.finditer(text)))
    spoken = _LABEL.sub(lambda label: "" if label[1] in speakers or label[1] in known_speakers else label[0], text)
    spoken = _ROLE_LABEL.sub("", spoken)
    # Elsewhere "(2:03:59)" may be the time of a race.
    is_transcript = spoken != text or _OPENING_TIME.search(text)
    return _TIMESTAMP.sub("", spoken) if is_transcript else text


def _speakers(labels: list[re.Match[str]]) -> set[str]:
    """Where two labels take turns, or one is surely a speaker's, all that recur are speakers."""
    turns = Counter(label[1] for label in labels)
    sure = {label[1] for label in labels if _is_surely_a_speaker(label)}
    if sure or sum(count >= TURNS for count in turns.values()) > 1:
        return sure | {name for name, count in turns.items() if count > 1}
    return set()


def _is_surely_a_speaker(label: re.Match[str]) -> bool:
    return bool(re.fullmatch(_ROLE, label[1]) or re.search(rf"[\[(]{_CLOCK}|\d:\d\d:\d\d", label[0]))
