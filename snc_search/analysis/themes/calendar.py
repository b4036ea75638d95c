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

    def spans(self, starts: Iterable[int]) -> Calendar:
        """Join the steps into spans, which begin at 0 and at these steps."""
        firsts = sorted({0, *starts} - {len(self.steps)})
        ends = [self.steps[each - 1] for each in [*firsts[1:], len(self.steps)]]
        joint = "–" if self.unit == "year" else " to "
        names = [joint.join(dict.fromkeys([self.steps[first], end])) for first, end in zip(firsts, ends, strict=True)]
        return Calendar(self.unit, names, np.searchsorted(firsts, self.step, "right") - 1)

    def with_at_least(self, documents: int) -> Calendar:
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
    is_number = re.fullmatch(r"\d{1,2}", wanted.strip())
    starts = _even_starts(calendar, int(wanted)) if is_number else _named_starts(calendar, wanted)
    periods = calendar.spans(starts)
    if not 2 <= len(periods.steps) <= MOST_PERIODS:
        raise InputError(
            f"--periods {wanted} gives {len(periods.steps)}, and there must be from 2 to {MOST_PERIODS}. "
            f"{_extent(calendar)}"
        )
    return periods


def _even_starts(calendar: Calendar, periods: int) -> list[int]:
    """Each period takes its share of the documents that are left, so that one crowded year does not cost a period."""
    steps, before = len(calendar.steps), np.cumsum([0, *calendar.counts])
    if periods > steps:
        raise InputError(f"--periods {periods} needs as many {calendar.unit}s, not {steps}. {_extent(calendar)}")
    starts = [0]
    for left in range(periods, 1, -1):
        aim = before[starts[-1]] + (before[-1] - before[starts[-1]]) / left
        possible = np.arange(starts[-1] + 1, steps - left + 2)
        starts.append(int(possible[np.abs(before[possible] - aim).argmin()]))
    return starts


def _named_starts(calendar: Calendar, wanted: str) -> list[int]:
    parts = [part.strip() for part in wanted.split(",")]
    spelling = r"\d{4}" if calendar.unit == "year" else r"\d{4}(-(0[1-9]|1[0-2])(-[0-3]\d)?)?"
    if not all(re.fullmatch(spelling, part) for part in parts):
        example = calendar.steps[len(calendar.steps) // 2]
        raise InputError(f"--periods takes a number, as in 3, or the starts of the later periods, as in {example}.")
    # 2024-03-01 begins the month 2024-03, though it sorts after it.
    parts = [part[: len(calendar.steps[0])] for part in parts]
    if max(parts) > calendar.steps[-1]:
        raise InputError(f"--periods: no {calendar.unit} from {max(parts)} on has documents. {_extent(calendar)}")
    return np.searchsorted(calendar.steps, parts).tolist()


def _extent(calendar: Calendar) -> str:
    return f"The documents run from {calendar.steps[0]} to {calendar.steps[-1]}."


def _calendar(unit: str, names: list[str]) -> Calendar:
    steps, step = np.unique(["", *names], return_inverse=True)
    return Calendar(unit, steps[1:].tolist(), step[1:] - 1)


def _monday(day: str) -> str:
    known = date.fromisoformat(day)
    return (known - timedelta(known.weekday())).isoformat()
