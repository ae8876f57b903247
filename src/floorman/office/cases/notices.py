"""What the desk tells a member about a case."""

from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from floorman.store.cases_schema import case_notices

SHOWN = 50


class Notice(NamedTuple):
    id: int
    case_id: int
    at: int
    message: str
    read: bool


def send(connection: Connection, case: int, member: int, message: str, now: int) -> None:
    notice = {"case_id": case, "member": member, "at": now, "message": message, "read": False}
    connection.execute(insert(case_notices).values(notice))


def notices_for(connection: Connection, member: int) -> list[Notice]:
    """The latest first."""
    own = select(*(case_notices.c[field] for field in Notice._fields)).filter_by(member=member)
    rows = connection.execute(own.order_by(case_notices.c.id.desc()).limit(SHOWN))
    return [Notice._make(row) for row in rows]


def mark_read(connection: Connection, member: int, up_to: int) -> None:
    seen = update(case_notices).filter_by(member=member).where(case_notices.c.id <= up_to)
    connection.execute(seen.values(read=True))
