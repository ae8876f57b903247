"""Dates of birth as people spell them. One that can be read two ways is never guessed."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache
from typing import Literal

from floorman.office.register.details import check_born
from floorman.office.register.words import person_key
from floorman.refusal import Refusal

Order = Literal["day-first", "month-first"]

_TIME = re.compile(r"[T ,]+\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([AP]M|Z|UTC|[+-]\d\d:?\d\d)?$", re.I)
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ]+(\d\d?)[-/. ]+(\d\d?)\.?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)[-/. ]+(\d{4}|\d\d)(?: ?[гr]\.?)?")
_EXCEL_DAY = re.compile(r"(\d{5})(\.0+)?")
_EXCEL_EPOCH = date(1899, 12, 30)
_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "cs", "sk", "pl", "ru", "uk")


def order_shown_by(column: Iterable[str]) -> Order | None:
    """A 13th day settles a whole column, unless another row says the opposite.

    Failing that, points do: 01.02.1990 is the first of February wherever it is written.
    """
    shown: set[Order] = set()
    marks = set()
    for typed in column:
        if parts := _YEAR_LAST.fullmatch(_TIME.sub("", typed)):
            first, second = int(parts[1]), int(parts[3])
            marks.add(parts[2])
            if min(first, second) <= 12 < max(first, second) <= 31:
                shown.add("day-first" if first > second else "month-first")
    if not shown and marks == {"."}:
        return "day-first"
    return shown.pop() if len(shown) == 1 else None


def read_born(typed: str, order: Order | None, today: date) -> date:
    """A year of two digits is the latest that has come."""
    text = _TIME.sub("", typed)
    if serial := _EXCEL_DAY.fullmatch(text):
        return check_born(_EXCEL_EPOCH + timedelta(days=int(serial[1])), today)
    try:
        year, month, day = _parts(text, order)
        if year < 100:
            year += 2000 if (2000 + year, month, day) <= today.timetuple()[:3] else 1900
        born = date(year, month, day)
    except ValueError:
        raise Refusal(
            "malformed", f"“{typed[:40]}” is not a date. Write it like 1990-02-28."
        ) from None
    return check_born(born, today)


def _parts(text: str, order: Order | None) -> tuple[int, int, int]:
    if parts := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, filter(None, parts.groups()))
        return year, month, day
    if parts := _YEAR_LAST.fullmatch(text):
        first, second, year = int(parts[1]), int(parts[3]), int(parts[4])
        if max(first, second) > 12 or first == second or not first * second:
            return year, min(first, second), max(first, second)
        if order is None:
            raise Refusal(
                "malformed",
                f"The date “{text}” is ambiguous: the day or the month may come first. "
                "Say which, or write it like 1990-02-28.",
            )
        return (year, second, first) if order == "day-first" else (year, first, second)
    words = re.findall(r"\d+|[^\W\d]+", person_key(text[:60]))
    [month] = {_months()[word] for word in words if word in _months()}
    day_typed, year_typed = sorted((word for word in words if word.isdecimal()), key=len)
    if len(year_typed) not in (2, 4):
        raise ValueError(text)
    return int(year_typed), month, int(day_typed)


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names  # Slow to load, and seldom needed.

    months = {"sept": 9}
    for language in reversed(_LANGUAGES):
        for names in (
            get_month_names("abbreviated", "format", language),
            get_month_names("wide", "format", language),
            get_month_names("wide", "stand-alone", language),
        ):
            months |= {person_key(name): month for month, name in names.items()}
    return months
