"""A run of the room's days, as reports and rakeback name it."""

from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement

from floorman.refusal import Refusal

MOST_DAYS = 3660


class Period(NamedTuple):
    """Both days count."""

    first: date
    last: date

    @classmethod
    def between(cls, first_day: int, last_day: int) -> "Period":
        return cls(date.fromordinal(first_day), date.fromordinal(last_day))

    def days(self) -> list[date]:
        return [self.first + timedelta(n) for n in range((self.last - self.first).days + 1)]

    def covers(self, day: ColumnElement[int]) -> ColumnElement[bool]:
        return day.between(self.first.toordinal(), self.last.toordinal())

    def __str__(self) -> str:
        if self.first == self.last:
            return day_text(self.last)
        start = day_text(self.first).removesuffix(f" {self.last.year}")
        return f"{start} to {day_text(self.last)}"


def day_text(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def read_day(typed: str) -> date:
    try:
        day = date.fromisoformat(typed.strip())
    except ValueError:
        day = date.min
    if not 2000 <= day.year < 2200:
        raise Refusal("malformed", f"{typed[:40]!r} is not a date. Write it like 2027-01-31.")
    return day
