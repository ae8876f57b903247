"""Claim links in bulk, for the members who have never had a password."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select

from floorman.office import claims, sessions
from floorman.office.members import Member
from floorman.store.members_schema import members
from floorman.store.membership_schema import erasures
from floorman.store.register_schema import member_details
from floorman.store.staff_schema import claims as links

_UNCLAIMED = (
    members.c.kind == "member",
    members.c.role == "player",
    members.c.password_hash.is_(None),
    members.c.id.not_in(select(erasures.c.member)),
)


class Handout(NamedTuple):
    member: int
    name: str
    """The one to sign in with."""
    full_name: str
    email: str
    path: str
    expires_at: int


class Progress(NamedTuple):
    unclaimed: int
    with_link: int


def progress(connection: Connection, now: int) -> Progress:
    counts = (
        select(func.count(), func.count(links.c.member))
        .select_from(members)
        .outerjoin(links, (links.c.member == members.c.id) & (links.c.expires_at > now))
    )
    return Progress(*connection.execute(counts.where(*_UNCLAIMED)).one())


def hand_out(
    connection: Connection,
    by: Member,
    now: int,
    most: int,
    *,
    after: int = 0,
    by_email: bool = False,
) -> list[Handout]:
    """For the next members, by number, who have no link that works."""
    wanted: list[ColumnElement[bool]] = [
        members.c.id > after,
        ~exists().where(links.c.member == members.c.id, links.c.expires_at > now),
    ]
    if by_email:
        wanted.append(member_details.c.email != "")
    people = connection.execute(
        select(members.c.id, members.c.name, member_details.c.full_name, member_details.c.email)
        .outerjoin(member_details)
        .where(*_UNCLAIMED, *wanted)
        .order_by(members.c.id)
        .limit(most)
    ).all()
    if not people:
        return []
    tokens = {person.id: sessions.new_token() for person in people}
    expires_at = now + claims.IMPORT_DAYS * sessions.DAY_MS
    usual = {"made_by": by.id, "expires_at": expires_at, "drops_authenticator": False}
    connection.execute(delete(links).where(links.c.member.in_(tokens)))
    connection.execute(
        insert(links),
        [usual | {"member": m, "token_hash": sessions.hash_token(t)} for m, t in tokens.items()],
    )
    return [
        Handout(member, name, full or name, email or "", f"/claim/{tokens[member]}", expires_at)
        for member, name, full, email in people
    ]


def cancel_some(connection: Connection, most: int) -> int:
    """Of the links that nobody has used. Gives how many."""
    unused = select(links.c.member).join(members).where(*_UNCLAIMED).limit(most)
    return connection.execute(delete(links).where(links.c.member.in_(unused))).rowcount
