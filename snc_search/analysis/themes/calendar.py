"""Documents in time: by year, or for posts and news by month or week."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from snc_search.corpus.corpus import Document
from snc_search.errors import InputError

FEWEST_STEPS = 4  # with fewer years, months are used, and with fewer months, weeks
KNOWN_SHARE = 0.8
MOST_PERIODS = 8
UNDATED = -1


@dataclass(frozen=True, eq=False)
class Calendar:
    """`steps` are the years, months or weeks that have documents, in order; `step` is each document's, or UNDATED."""

    unit: str
    steps: list[str]
    step: np.ndarray

    def spans(self, starts: Iterable[int]) -> "Calendar":
        """Join the steps into spans, which begin at 0 and at these steps."""
        firsts = sorted({0, *starts} - {len(self.steps)})
        ends = [self.steps[each - 1] for each in [*firsts[1:], len(self.steps)]]
        joint = "–" if self.unit == "year" else " to "
        names = [joint.join(dict.fromkeys([self.steps[first], end])) for first, end in zip(firsts, ends, strict=True)]
        return Calendar(self.unit, names, np.searchsorted(firsts, self.step, "right") - 1)

    def with_at_least(self, documents: int) -> "Calendar":
        """Join thin steps with their neighbours, the latest first."""
        starts: list[int] = []
        held = 0
        for step, count in reversed(list(enumerate(self.counts))):
            if (held := held + count) >= documents:
                starts, held = [step, *starts], 0
        return self.spans(starts[1:])

    @property
    def counts(self) -> np.ndarray:
        return np.bincount(self.step[self.step != UNDATED], minlength=len(self.steps))


def calendar_of(documents: tuple[Document, ...]) -> Calendar | None:
    """None unless the documents come from two times or more."""
    dates = [each.date or str(each.year or "") for each in documents]
    dated = sum(map(bool, dates))
    chosen = _calendar("year", [each[:4] for each in dates])
    for unit, length, name in ("month", 7, lambda each: each[:7]), ("week", 10, _monday):
        finer = [name(each) if len(each) >= length else "" for each in dates]
        if len(chosen.steps) < FEWEST_STEPS and sum(map(bool, finer)) >= KNOWN_SHARE * dated:
            chosen = _calendar(unit, finer)
    return chosen if len(chosen.steps) > 1 else None


def periods_of(calendar: Calendar | None, wanted: str) -> Calendar:
    """`wanted` is a number of periods with about equally many documents, or the dates at which later ones begin."""
    if not calendar:
        raise InputError("--periods needs documents from two times or more. Name their column of dates with --year.")
    parts = [part.strip() for part in wanted.split(",")]
    if re.fullmatch(r"\d{1,2}", wanted.strip()):
        middles = np.cumsum(calendar.counts) - calendar.counts / 2
        starts = middles.searchsorted(np.arange(1, int(wanted)) * calendar.counts.sum() / max(1, int(wanted))).tolist()
    elif all(
        re.fullmatch(r"\d{4}(-\d\d){0,2}", part) and not (calendar.unit == "year" and "-" in part) for part in parts
    ):
        starts = np.searchsorted(calendar.steps, parts).tolist()
    else:
        example = calendar.steps[len(calendar.steps) // 2]
        raise InputError(f"--periods takes a number, as in 3, or the starts of the later periods, as in {example}.")
    periods = calendar.spans(starts)
    if not 2 <= len(periods.steps) <= MOST_PERIODS:
        raise InputError(
            f"--periods {wanted} gives {len(periods.steps)}, and there must be from 2 to {MOST_PERIODS}. "
            f"The documents run from {calendar.steps[0]} to {calendar.steps[-1]}."
        )
    return periods


def _calendar(unit: str, names: list[str]) -> Calendar:
    steps, step = np.unique(["", *names], return_inverse=True)
    return Calendar(unit, steps[1:].tolist(), step[1:] - 1)


def _monday(day: str) -> str:
    known = date.fromisoformat(day)
    return (known - timedelta(known.weekday())).isoformat()
