"""Staff, contractors and their relatives, and the approval that they need to play (MEM-10)."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, insert, select

from floorman.office.members import Member
from floorman.refusal import Refusal
from floorman.rules.settings import MemberRules
from floorman.store.members_schema import members
from floorman.store.register_schema import house_ties

Tie = Literal["none", "staff", "contractor", "relative"]
TIES: dict[Tie, str] = {
    "none": "No tie to the house",
    "staff": "Staff",
    "contractor": "Contractor",
    "relative": "Relative of staff or of a contractor",
}


class HouseTie(Struct, frozen=True):
    tie: Tie
    approved: bool
    at: int = 0
    by: int = 0
    """0 where the tie follows from a role alone."""


def tie_of(connection: Connection, member: int) -> HouseTie:
    """Whoever has a role is staff. The owner starts out with their own approval."""
    latest = select(house_ties).filter_by(member=member).order_by(house_ties.c.id.desc()).limit(1)
    row = connection.execute(latest).first()
    if row and row.tie != "none":
        return HouseTie(row.tie, row.approved, row.at, row.by)
    role = connection.scalar(select(members.c.role).filter_by(id=member))
    if role in (None, "player"):
        return HouseTie("none", approved=False)
    return HouseTie("staff", approved=role == "owner")


def record_tie(
    connection: Connection, member: int, tie: Tie, *, approved: bool, by: Member, now: int
) -> None:
    """Any staff may mark a tie. Approving one, or changing one that stands, takes a manager."""
    approved = approved and tie != "none"
    standing = tie_of(connection, member)
    if (standing.tie, standing.approved) == (tie, approved):
        return
    if approved or standing.tie != "none":
        if not by.may("manage"):
            raise Refusal("forbidden", "Only a manager can approve a tie, or change one.")
        if by.id == member and not by.may("own"):
            raise Refusal("forbidden", "Another manager, or the owner, must decide on your tie.")
    connection.execute(
        insert(house_ties).values(member=member, tie=tie, approved=approved, at=now, by=by.id)
    )


def check_approved(connection: Connection, member: int, rules: MemberRules) -> None:
    standing = tie_of(connection, member)
    if rules.staff_need_approval and standing.tie != "none" and not standing.approved:
        raise Refusal(
            "forbidden",
            "Staff, contractors and their relatives need a manager's approval to play (MEM-10).",
        )
