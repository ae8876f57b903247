"""Making a member of someone who stands at the desk."""

from datetime import date
from itertools import count

from sqlalchemy import Connection

from floorman.office import members
from floorman.office.register import search
from floorman.office.register.details import Details, check_age, save_details
from floorman.office.register.namesakes import MAX_NAMESAKES, room_name, told_apart
from floorman.office.register.words import person_key
from floorman.refusal import Refusal
from floorman.rules.settings import MemberRules


def add_walk_in(
    connection: Connection,
    details: Details,
    rules: MemberRules,
    *,
    today: date,
    now: int,
    another_person: bool = False,
) -> int:
    """A member with no password. Gives their number.

    A namesake whom nothing tells apart is refused as "repeated", until `another_person` is said.
    """
    check_age(details.born, rules.minimum_age, today)
    key = person_key(details.full_name)
    for other in [] if another_person else search.find(connection, key, MAX_NAMESAKES):
        if person_key(other.details.full_name) == key and not told_apart(details, other.details):
            raise Refusal(
                "repeated", f"{other.details.full_name} is a member already, number {other.id}."
            )
    names = (room_name(details.full_name, number) for number in count(1))
    name = next(name for name in names if not members.holder_of(connection, name))
    member = members.add_member(connection, "member", name, now)
    save_details(connection, member, details)
    return member
