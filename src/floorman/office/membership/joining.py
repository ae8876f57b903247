"""Invitations, and the queue of those who wait for approval (MEM-9)."""

import secrets
from datetime import date
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, func, insert, select, update

from floorman.office import sanctions
from floorman.office.members import Member
from floorman.office.recurrence import today_in
from floorman.office.register.details import Details, check_age, save_details
from floorman.office.settings import RoomSettings
from floorman.refusal import Refusal
from floorman.store.members_schema import members
from floorman.store.membership_schema import applications, invitations

MAX_USES = 10_000
MAX_DAYS = 365
MAX_LABEL_LENGTH = 60
MAX_MESSAGE_LENGTH = 300
MAX_OPEN_INVITATIONS = 200

SPENT = "That invitation is used up, or too old. Ask for another."
_WAITS = applications.c.decided_by.is_(None)


class Invitation(Struct, frozen=True):
    id: int
    token: str
    label: str
    uses: int
    used: int
    expires_at: int


class Particulars(NamedTuple):
    """What someone who signs up gives besides a name and a password."""

    born: date | None = None
    invitation: str = ""
    message: str = ""


class Applicant(Struct, frozen=True):
    member: int
    name: str
    message: str
    at: int


_INVITATIONS = select(*(invitations.c[field] for field in Invitation.__struct_fields__)).where(
    invitations.c.used < invitations.c.uses
)


def open_invitations(connection: Connection, now: int) -> list[Invitation]:
    newest = _INVITATIONS.where(invitations.c.expires_at > now).order_by(invitations.c.id.desc())
    return [Invitation(*row) for row in connection.execute(newest)]


def invite(
    connection: Connection, label: str, uses: int, expires_at: int, by: Member, now: int
) -> None:
    if len(open_invitations(connection, now)) >= MAX_OPEN_INVITATIONS:
        raise Refusal("too_large", f"At most {MAX_OPEN_INVITATIONS} invitations are open at once.")
    terms = {"label": label, "uses": uses, "used": 0, "expires_at": expires_at}
    made = {"token": secrets.token_urlsafe(16), "at": now, "by": by.id}
    connection.execute(insert(invitations), terms | made)


def withdraw_invitation(connection: Connection, invitation: int, now: int) -> None:
    connection.execute(update(invitations).filter_by(id=invitation).values(expires_at=now))


def check_way_in(connection: Connection, room: RoomSettings, token: str, now: int) -> None:
    if token:
        valid = _INVITATIONS.where(invitations.c.token == token, invitations.c.expires_at > now)
        if not token.isascii() or connection.execute(valid).first() is None:
            raise Refusal("not_found", SPENT)
    elif room.joining == "invitation":
        raise Refusal("forbidden", "This room is by invitation. Ask its staff for a link.")


def join(
    connection: Connection, room: RoomSettings, member: int, name: str, given: Particulars, now: int
) -> None:
    """In the transaction that makes the account, so that a refusal makes none."""
    check_way_in(connection, room, given.invitation, now)
    if minimum_age := room.rules.members.minimum_age:
        if given.born is None:
            raise Refusal("malformed", "Give your date of birth.")
        check_age(given.born, minimum_age, today_in(room.time_zone, now))
        save_details(connection, member, Details(name, given.born))
    if given.invitation:
        spent = update(invitations).filter_by(token=given.invitation)
        connection.execute(spent.values(used=invitations.c.used + 1))
    elif room.joining == "approval":
        connection.execute(
            insert(applications).values(member=member, message=given.message, at=now)
        )


def waiting(connection: Connection, most: int) -> list[Applicant]:
    """The earliest first."""
    queue = (
        select(members.c.id, members.c.name, applications.c.message, applications.c.at)
        .join_from(applications, members)
        .where(_WAITS)
        .order_by(applications.c.at, applications.c.member)
    )
    return [Applicant(*row) for row in connection.execute(queue.limit(most))]


def count_waiting(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(_WAITS)) or 0


def approve(connection: Connection, member: int, by: Member) -> None:
    _decide(connection, member, by)


def decline(connection: Connection, member: int, by: Member, reason: str, now: int) -> None:
    """It closes the account. Lifting that admits them after all."""
    _decide(connection, member, by)
    sanctions.impose(connection, member, "closure", by, reason, now)


def _decide(connection: Connection, member: int, by: Member) -> None:
    decided = update(applications).filter_by(member=member).where(_WAITS).values(decided_by=by.id)
    if not connection.execute(decided).rowcount:
        raise Refusal("stale", "They are no longer waiting.")
