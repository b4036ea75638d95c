"""Transcripts with timed cues: WebVTT, SRT, and what Teams and Zoom make of them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from snc_search.corpus import limits

_TIME = r"\d+:\d+(?::\d+)?(?:[.,]\d+)?"
_TIMING = re.compile(rf"^ *{_TIME} *--> *{_TIME}.*$", re.MULTILINE)
_CUE = re.compile(rf"{_TIMING.pattern}((?:\n(?!.*-->|\d+\n.*-->).*\S.*)*)", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? ([^<>]{1,100})>")
_STYLE = re.compile(r"</?[a-z\d][^<>]{0,100}>|\{\\[^{}]{0,100}\}|^(?:- |>> ?|&gt;&gt; ?)")
_SPEAKER = re.compile(r"([^\W\d][^:.!?]{0,50}): +")
LONGEST_RUN_ON = 400  # captions made by machine have no full stops


def is_transcript(text: str) -> bool:
    return text[:100].lstrip().startswith("WEBVTT") or bool(_TIMING.search(text[:2_000]))


def spoken_passages(text: str) -> list[str]:
    """What was said, without the speakers' names. Cues that split a sentence are joined."""
    passages: list[str] = []
    labels: list[str] = []
    speaker = ""
    for name, words in _speeches(text):
        runs_on = passages and not re.search(r"[.!?…][\"'”)]?$", passages[-1]) and len(passages[-1]) < LONGEST_RUN_ON
        if runs_on and name in ("", speaker):
            passages[-1] += f" {words}"
        else:
            passages.append(words)
            labels.append(name)
            speaker = name
            limits.check_records(len(passages))
    speakers = _speakers(labels, text)
    return [
        f"{label}: {words}" if label and label not in speakers else words
        for label, words in zip(labels, passages, strict=True)
    ]


def _speakers(labels: list[str], text: str) -> set[str]:
    """Those that are marked as voices or recur, and names beside other labels. A lone "Step One:" was said."""
    turns = Counter(filter(None, labels))
    names = {label for label in turns if label.istitle()}
    speakers = {label for label, count in turns.items() if count > 1} | set(_VOICE.findall(text))
    return speakers | names if speakers or len(names) > 1 else speakers


def _speeches(text: str) -> Iterator[tuple[str, str]]:
    """Each line of each cue, with its speaker."""
    named_above = _names_stand_alone(text)
    previous = ""
    for cue in _CUE.finditer(text):
        lines = _VOICE.sub(r"\1: ", cue[1].strip()).replace("\n", ": " if named_above else "\n", 1)
        for line in lines.split("\n"):
            line = " ".join(_STYLE.sub("", line).split())
            if line and line != previous:  # rolling captions show each line twice
                label = _SPEAKER.match(line)
                yield (label[1], line[label.end() :]) if label else ("", line)
                previous = line


def _names_stand_alone(text: str) -> bool:
    """Teams gives the speaker the first line of each cue."""
    cues = [cue[1].strip().split("\n") for cue in islice(_CUE.finditer(text), 300) if cue[1]]
    return all(len(lines) > 1 for lines in cues) and 0 < 2 * len({lines[0] for lines in cues}) <= len(cues)
