"""The days that a page is asked about."""

from datetime import date, timedelta

from floorman.office.periods import MOST_DAYS, Period, read_day
from floorman.web.forms import Form


def read_period(form: Form, usual: Period, most_days: int = MOST_DAYS) -> Period:
    """A field that was left empty is filled in from `usual`."""
    form["from"], form["to"] = form["from"] or str(usual.first), form["to"] or str(usual.last)
    first, last = form.read("from", read_day), form.read("to", read_day)
    form.require("to", first <= last, "The last day comes before the first.")
    form.require("from", (last - first).days < most_days, f"Take at most {most_days:,} days.")
    return Period(first, last)


def days_up_to(last: date, count: int) -> Period:
    return Period(last - timedelta(count - 1), last)


def shortcuts(today: date) -> dict[str, Period]:
    end_of_last_month = today.replace(day=1) - timedelta(1)
    return {
        "Today": Period(today, today),
        "7 days": days_up_to(today, 7),
        "30 days": days_up_to(today, 30),
        "This month": Period(today.replace(day=1), today),
        "Last month": Period(end_of_last_month.replace(day=1), end_of_last_month),
        "This year": Period(today.replace(month=1, day=1), today),
    }
