"""Who holds which role."""

from sqlalchemy import Connection, select, update

from floorman.office import members
from floorman.office.members import Member
from floorman.office.roles import POWERS, Role
from floorman.refusal import Refusal
from floorman.store.members_schema import members as people


def everyone(connection: Connection) -> list[Member]:
    """By rank, then by name."""
    ids = connection.scalars(select(people.c.id).where(people.c.role != "player")).all()
    found = (members.full_member(connection, member) for member in ids)
    return sorted(found, key=lambda member: (list(POWERS).index(member.role), member.name_key))


def answers_to(member: Member, superior: Member) -> bool:
    """Only an owner may act on an equal: a link would let one manager sign in as another."""
    theirs, own = POWERS[member.role], POWERS[superior.role]
    return theirs < own or "own" in own or member.id == superior.id


def check_answers_to(member: Member, superior: Member) -> None:
    if not answers_to(member, superior):
        raise Refusal("forbidden", f"{member.name} does not answer to you. Ask an owner.")


def check_not_about_themself(member: int, by: Member) -> None:
    """An owner may, having nobody above them."""
    if member == by.id and not by.may("own"):
        raise Refusal("forbidden", "That is about you. Another member of staff must do it.")


def set_role(connection: Connection, member: int, role: Role) -> None:
    if members.full_member(connection, member).role == "owner" and role != "owner":
        heir = select(people.c.id).where(
            people.c.role == "owner", people.c.id != member, people.c.password_hash.is_not(None)
        )
        if connection.scalar(heir) is None:
            raise Refusal("illegal", "The room needs an owner who can sign in. Make another first.")
    connection.execute(update(people).where(people.c.id == member).values(role=role))
