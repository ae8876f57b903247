"""Consent to publication, filming and marketing, and the names that results may show (MEM-8)."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, insert, select

from floorman.office.register.search import listings
from floorman.store.register_schema import consents

Purpose = Literal["publication", "filming", "marketing"]
PURPOSES: tuple[Purpose, ...] = ("publication", "filming", "marketing")


class Consent(Struct, frozen=True):
    given: bool
    at: int
    by: int


def consents_of(connection: Connection, member: int) -> dict[Purpose, Consent]:
    """A purpose that was never asked about is missing."""
    rows = connection.execute(select(consents).filter_by(member=member).order_by(consents.c.id))
    return {row.purpose: Consent(row.given, row.at, row.by) for row in rows}


def record_consent(
    connection: Connection, member: int, purpose: Purpose, given: bool, *, by: int, now: int
) -> None:
    """The same answer again keeps its first time."""
    standing = consents_of(connection, member).get(purpose)
    if standing is None or standing.given != given:
        connection.execute(
            insert(consents).values(member=member, purpose=purpose, given=given, at=now, by=by)
        )


def agreeing_to(connection: Connection, purpose: Purpose) -> set[int]:
    answers = select(consents.c.member, consents.c.given).filter_by(purpose=purpose)
    latest = {row.member: row.given for row in connection.execute(answers.order_by(consents.c.id))}
    return {member for member, given in latest.items() if given}


def public_name_and_city(
    connection: Connection, members: Collection[int]
) -> dict[int, tuple[str, str]]:
    """With consent, the full name and the city. Without it, "Player 12" and no city."""
    answers = connection.execute(
        select(consents.c.member, consents.c.given)
        .where(consents.c.purpose == "publication", consents.c.member.in_(members))
        .order_by(consents.c.id)
    )
    latest = {row.member: row.given for row in answers}
    named = listings(connection, (member for member, given in latest.items() if given))
    return {member: (f"Player {member}", "") for member in members} | {
        member: (listing.details.full_name, listing.details.city)
        for member, listing in named.items()
    }
