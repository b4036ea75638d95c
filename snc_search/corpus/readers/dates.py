"""Dates as ISO writes them: 2015, 2015-03 or 2015-03-02."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
SECONDS_A_DAY = 86_400
_YEAR = r"(?P<year>1[5-9]\d\d|20\d\d)(?!\d)"
_MONTH = rf"(?P<month>{'|'.join(MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?!\d)"
# 4/3/2024 is not among these, since it is April in some countries and March in others.
_SPELLINGS = [
    re.compile(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)(?!\d)(?:[-/.]{_DAY})?",
        rf"{_YEAR}[-/ ]+{_MONTH}(?:[-/ ]+{_DAY})?",
        rf"(?:[a-z]+, )?(?:{_DAY}[-. ]+)?{_MONTH}[-, ]+{_YEAR}",
        rf"(?:[a-z]+,? )?{_MONTH} {_DAY}(?:st|nd|rd|th)?,? (?:[\d:]+ \S+ )?{_YEAR}",
        rf"{_YEAR}(?:/|$)",
    )
]
_NUMERIC = re.compile(r'(?:=")?(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?![\d:])', re.ASCII)
FIRST_SHORT_YEAR = 69  # as in POSIX, 68 is 2068


def iso_date(text: str) -> str:
    """Empty if the text is no date, or an ambiguous one."""
    if unix := re.fullmatch(r"([1-9]\d{8}|1\d{9})(?:\d{3}){0,3}(?:\.\d+)?", text):  # seconds, or finer
        return (date(1970, 1, 1) + timedelta(int(unix[1]) // SECONDS_A_DAY)).isoformat()
    for spelling in _SPELLINGS:
        if match := spelling.match(text):
            return _checked(**match.groupdict())
    return ""


def with_numeric_dates_read(cells: list[str]) -> tuple[list[str], int]:
    """A column with dates such as 13/03/2024 in ISO's form, and how many kept only their year.

    They do so unless the column as a whole shows whether the day or the month comes first.
    """
    found = {cell: match for cell in set(cells) if (match := _NUMERIC.match(cell.strip()))}
    day_first, month_first = (any(int(match[part]) > len(MONTHS) for match in found.values()) for part in (1, 3))

    def read(match: re.Match[str]) -> str:
        first, _, second, year = match.groups()
        if len(year) == 2:
            year = ("19" if int(year) >= FIRST_SHORT_YEAR else "20") + year
        if day_first == month_first:
            return year
        return _checked(year, second, first) if day_first else _checked(year, first, second)

    unsettled = sum(cell in found for cell in cells) if day_first == month_first else 0
    return [read(found[cell]) if cell in found else cell for cell in cells], unsettled


def date_in(text: str) -> str:
    """The ISO date in a cell that is known to hold one, or at least its year."""
    if re.fullmatch(r"[1-5]\d{4}(\.\d+)?", text):  # a spreadsheet's count of days
        return (date(1899, 12, 30) + timedelta(float(text))).isoformat()
    if compact := re.fullmatch(r"((?:19|20)\d\d)(\d\d)(\d\d)", text, re.ASCII):
        return _checked(*compact.groups())
    year = re.search(rf"(?<!\d){_YEAR}", text)
    return iso_date(text) or (year[0] if year else "")


def fullest_date(dates: Iterable[str], month: str = "", day: str = "") -> str:
    """The first of a record's dates, made fuller by the others and by its month and day, if the year stays the same."""
    first, *others = [text.strip() for text in dates if text.strip()] or [""]
    year = iso_date(first)[:4]
    if not year:
        return first
    spelled = [first, *others, *(f"{year}-{text}" for text in others if text[0].isalpha())]
    if month[:1].isalpha() or month.isdigit():
        spelled.append(f"{year}-{month}-{day}")
    return max((found for found in map(iso_date, spelled) if found.startswith(year)), key=len)


def _checked(year: str, month: str | None = None, day: str | None = None) -> str:
    if not month:
        return year
    number = int(month) if month.isdigit() else MONTHS.index(month.lower()) + 1
    try:
        return date(int(year), number, int(day or 1)).isoformat()[: 10 if day else 7]
    except ValueError:
        return year
