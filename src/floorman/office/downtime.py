"""When the room started and when it was under maintenance, for judging a claim (FLT-10)."""

from sqlalchemy import Connection, delete, exists, insert, select, update

from floorman.store.cases_schema import maintenances, room_starts


def note_start(connection: Connection, now: int) -> None:
    connection.execute(insert(room_starts).values(at=now))


def starts_between(connection: Connection, first: int, last: int) -> list[int]:
    at = room_starts.c.at
    return list(connection.scalars(select(at).where(at > first, at <= last).order_by(at)))


def note_maintenance(connection: Connection, starts_at: int, ends_at: int, now: int) -> None:
    """It replaces what was planned, and leaves what has been."""
    connection.execute(delete(maintenances).where(maintenances.c.starts_at > now))
    connection.execute(update(maintenances).where(maintenances.c.ends_at > now).values(ends_at=now))
    if ends_at > now:
        planned = {"starts_at": max(starts_at, now), "ends_at": ends_at}
        connection.execute(insert(maintenances).values(planned))


def was_maintenance(connection: Connection, at: int) -> bool:
    under_way = exists().where(maintenances.c.starts_at <= at, maintenances.c.ends_at > at)
    return bool(connection.scalar(select(under_way)))
