"""Which of the room's days a moment belongs to. A change of time zone never moves a past one."""

from bisect import bisect_right
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, func, insert, select

from floorman.store.cashier_schema import day_zones, rakeback_periods


class Calendar:
    def __init__(self, connection: Connection) -> None:
        rows = connection.execute(select(day_zones).order_by(day_zones.c.id)).all()
        self.zone: str | None = rows[-1].zone if rows else None
        self._starts = [row.since for row in rows]
        self._zones = [(ZoneInfo(row.zone), row.least_day) for row in rows]

    def day_of(self, at: int) -> int:
        zone, least_day = self._zones[bisect_right(self._starts, at) - 1]
        day: int = max(least_day, datetime.fromtimestamp(at // 1000, zone).toordinal())
        return day


def calendar_in(connection: Connection, zone: str, now: int) -> Calendar:
    """It records a change of zone. Clocks put back do not reopen a day whose rakeback is paid."""
    calendar = Calendar(connection)
    if calendar.zone == zone:
        return calendar
    paid_up_to = connection.scalar(select(func.max(rakeback_periods.c.last_day))) or 0
    latest = connection.scalar(select(func.max(day_zones.c.since)))
    since = 0 if latest is None else max(latest, now + 1)
    connection.execute(insert(day_zones).values(since=since, zone=zone, least_day=paid_up_to + 1))
    return Calendar(connection)
