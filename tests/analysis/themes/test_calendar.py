"""Documents fall into years, months or weeks, and those into periods."""

import pytest

from snc_search import InputError
from snc_search.analysis.themes.calendar import UNDATED, calendar_of, periods_of
from snc_search.corpus.corpus import Document

YEARS = [str(year) for year in range(2001, 2013)]
MONTHS = [f"2024-{month:02}-15" for month in range(1, 7)]


def calendar(dates):
    return calendar_of(tuple(Document("", "", year=int(each[:4]) if each else None, date=each) for each in dates))


@pytest.mark.parametrize(
    ("dates", "unit", "steps"),
    [
        (["2003-05-01", "2001-01-02", "2002-01-03", "2009-01-04"], "year", ["2001", "2002", "2003", "2009"]),
        (["2023", "2024", "2024-03"], "year", ["2023", "2024"]),
        (["2023-11-30", "2023-12", "2024-01-02", "2024-02-29"], "month", ["2023-11", "2023-12", "2024-01", "2024-02"]),
        (["2023-12-31", "2024-01-01", "2024-01-07", "2024-01-08"], "week", ["2023-12-25", "2024-01-01", "2024-01-08"]),
    ],
)
def test_a_short_span_goes_by_month_or_week(dates, unit, steps):
    assert (calendar(dates).unit, calendar(dates).steps) == (unit, steps)


@pytest.mark.parametrize("dates", [["", ""], ["2020", "2020", ""], ["2024-01-01", "2024-01-02"]])
def test_one_time_is_no_calendar(dates):
    assert calendar(dates) is None


def test_undated_documents_are_in_no_period():
    periods = periods_of(calendar(["2001", "", "2005", "2003"]), "2003")
    assert (periods.step.tolist(), periods.counts.tolist()) == ([0, UNDATED, 1, 1], [1, 2])


def test_thin_years_are_joined():
    joined = calendar(["2001", "2002", "2003", "2003", "2004", "2004", "2004"]).with_at_least(3)
    assert (joined.steps, joined.counts.tolist()) == (["2001–2003", "2004"], [4, 3])


@pytest.mark.parametrize(
    ("dates", "wanted", "names"),
    [
        (YEARS, "3", ["2001–2004", "2005–2008", "2009–2012"]),
        (YEARS + ["2012"] * 40, "3", ["2001–2010", "2011", "2012"]),
        (YEARS + ["2001"] * 40, "3", ["2001", "2002–2006", "2007–2012"]),
        (YEARS, "2010, 2004", ["2001–2003", "2004–2009", "2010–2012"]),
        (YEARS, "2001,2012", ["2001–2011", "2012"]),
        (MONTHS, "2024-03", ["2024-01 to 2024-02", "2024-03 to 2024-06"]),
        (MONTHS, "2024-03-01", ["2024-01 to 2024-02", "2024-03 to 2024-06"]),
    ],
)
def test_periods_by_number_or_by_their_starts(dates, wanted, names):
    assert periods_of(calendar(dates), wanted).steps == names


@pytest.mark.parametrize(
    ("dates", "wanted", "message"),
    [
        (YEARS, "1", "from 2 to 8"),
        (YEARS, "0", "from 2 to 8"),
        (YEARS, "9", "from 2 to 8"),
        (YEARS, "1990", "run from 2001 to 2012"),
        (YEARS, "2005,2081", "no year from 2081 on"),
        (YEARS[:4], "5", "needs as many years"),
        (YEARS, "2001-2005", "takes a number"),
        (YEARS, "2005-03", "takes a number"),
        (MONTHS, "2024-13", "as in 2024-04"),
        (["", ""], "2", "two times or more"),
    ],
)
def test_periods_that_cannot_be_had_are_refused(dates, wanted, message):
    with pytest.raises(InputError, match=message):
        periods_of(calendar(dates), wanted)
