"""Pairs of members who may not share a table (FPL-7). `enforcement` applies a change."""

from msgspec import Struct
from sqlalchemy import Connection, delete, insert, select

from floorman.office.members import Member
from floorman.office.sanctions import clean_reason
from floorman.refusal import Refusal
from floorman.store.membership_schema import kept_apart

MAX_FOR_A_MEMBER = 50


class Pairing(Struct, frozen=True):
    other: int
    reason: str
    at: int
    by: int


def kept_from(connection: Connection, member: int) -> list[Pairing]:
    pairs = select(*(kept_apart.c[field] for field in Pairing.__struct_fields__))
    own = pairs.filter_by(member=member).order_by(kept_apart.c.other)
    return [Pairing(*row) for row in connection.execute(own)]


def keep_apart(
    connection: Connection, member: int, other: int, by: Member, reason: str, now: int
) -> None:
    if member == other:
        raise Refusal("illegal", "Name another member.")
    if any(pairing.other == other for pairing in kept_from(connection, member)):
        raise Refusal("illegal", "They are kept apart already.")
    if any(len(kept_from(connection, each)) >= MAX_FOR_A_MEMBER for each in (member, other)):
        raise Refusal("too_large", f"A member is kept from at most {MAX_FOR_A_MEMBER} others.")
    decided = {"reason": clean_reason(reason), "at": now, "by": by.id}
    both_ways = [{"member": member, "other": other}, {"member": other, "other": member}]
    connection.execute(insert(kept_apart), [pair | decided for pair in both_ways])


def let_together(connection: Connection, member: int, other: int, by: Member) -> None:
    if by.id in (member, other) and not by.may("own"):
        raise Refusal("forbidden", "Nobody decides their own case.")
    connection.execute(delete(kept_apart).filter_by(member=member, other=other))
    connection.execute(delete(kept_apart).filter_by(member=other, other=member))
