"""When a weekly tournament next starts, by the clock on the room's wall."""

from bisect import bisect_left
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import count
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from msgspec import Struct

from floorman.refusal import Refusal


class Recurrence(Struct, frozen=True):
    weekdays: tuple[int, ...]
    """Monday is 0 and Sunday is 6."""
    hour: int
    minute: int

    def __post_init__(self) -> None:
        if not self.weekdays or not all(day in range(7) for day in self.weekdays):
            raise Refusal("malformed", "Choose one or more days, from Monday to Sunday.")
        if self.hour not in range(24) or self.minute not in range(60):
            raise Refusal("malformed", "The time of day must be from 00:00 to 23:59.")


def next_start(recurrence: Recurrence, zone_name: str, after_ms: int) -> int:
    """The first start later than `after_ms`.

    A time that the clocks skip runs as soon as they have jumped. One that they repeat runs once,
    the first time round.
    """
    zone = zone_named(zone_name)
    today = datetime.fromtimestamp(after_ms // 1000, zone).date()
    days = (today + timedelta(days=ahead) for ahead in count())
    on_the_wall = time(recurrence.hour, recurrence.minute)
    starts = (
        1000 * _first_second_at(datetime.combine(day, on_the_wall), zone)
        for day in days
        if day.weekday() in recurrence.weekdays
    )
    return next(start for start in starts if start > after_ms)


def moment_of(typed: str, zone_name: str) -> int:
    """When the zone's clocks show a date and time such as 2027-01-31T20:00."""
    try:
        wall = datetime.fromisoformat(typed.strip())
    except ValueError:
        wall = datetime.min
    if not 2000 <= wall.year < 2200:
        raise Refusal("malformed", "Give a date and a time, as in 2027-01-31 20:00.")
    if wall.tzinfo:
        return 1000 * int(wall.timestamp())
    return 1000 * _first_second_at(wall, zone_named(zone_name))


def start_of(day: date, zone_name: str) -> int:
    return 1000 * _first_second_at(datetime.combine(day, time()), zone_named(zone_name))


def today_in(zone_name: str, now: int) -> date:
    return datetime.fromtimestamp(now // 1000, zone_named(zone_name)).date()


def wall_text(at_ms: int, zone_name: str) -> str:
    return f"{datetime.fromtimestamp(at_ms // 1000, zone_named(zone_name)):%Y-%m-%dT%H:%M}"


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Refusal(
            "malformed", f"“{name[:60]}” is not a time zone. Write it like Europe/London."
        ) from None


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones())


def _first_second_at(wall: datetime, zone: ZoneInfo) -> int:
    """When the zone's clocks first show `wall` or later."""
    by_old_offset, by_new_offset = (
        int(wall.replace(tzinfo=zone, fold=fold).timestamp()) for fold in (0, 1)
    )
    if by_old_offset <= by_new_offset:
        return by_old_offset
    around_the_jump = range(by_new_offset, by_old_offset + 1)
    return by_new_offset + bisect_left(
        around_the_jump,
        wall,
        key=lambda second: datetime.fromtimestamp(second, zone).replace(tzinfo=None),
    )
