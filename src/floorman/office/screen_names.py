"""A person's name in hand histories. It is fixed when they are first exported, and is theirs alone.

Trackers know a player only by name, so it must outlast a rename and tell two guests apart.
"""

from collections.abc import Collection
from itertools import count

from sqlalchemy import Connection, insert, select

from floorman.office.members import holder_of, namesakes
from floorman.office.names import MAX_NAME_LENGTH, clean_line, name_key
from floorman.refusal import Refusal
from floorman.store.database import Database
from floorman.store.members_schema import members
from floorman.store.screen_names_schema import screen_names


def names_of(database: Database, people: Collection[int]) -> dict[int, str]:
    with database.read() as connection:
        names = _given(connection, people)
    if len(names) < len(people):
        with database.write() as connection:
            names = _given(connection, people)
            for member in sorted(set(people).difference(names)):
                names[member] = _give(connection, member)
    return names


def player_named(database: Database, typed: str) -> int:
    """By their name in the room or in its histories."""
    typed = clean_line(typed, "A name", 2 * MAX_NAME_LENGTH)
    key = name_key(typed)
    with database.read() as connection:
        member = holder_of(connection, typed)
        found = member.id if member else _bearer(connection, key)
        guests = namesakes(connection, key)
    if found is None and not guests:
        raise Refusal("not_found", f"Nobody in this room is called {typed!r}.")
    if found is None and len(guests) > 1:
        names = ", ".join(sorted(names_of(database, guests).values()))
        raise Refusal("malformed", f"Several guests have that name. In histories they are {names}.")
    return guests[0] if found is None else found


def _given(connection: Connection, people: Collection[int]) -> dict[int, str]:
    rows = connection.execute(select(screen_names).where(screen_names.c.member.in_(people)))
    return {row.member: row.name for row in rows}


def _bearer(connection: Connection, key: str) -> int | None:
    member: int | None = connection.scalar(select(screen_names.c.member).filter_by(name_key=key))
    return member


def _give(connection: Connection, member: int) -> str:
    own: str | None = connection.scalar(select(members.c.name).filter_by(id=member))
    if own is None:
        return f"Player {member}"
    names = (own if number == 1 else f"{own} {number}" for number in count(1))
    name = next(name for name in names if _is_free(connection, name, member))
    connection.execute(
        insert(screen_names).values(member=member, name=name, name_key=name_key(name))
    )
    return name


def _is_free(connection: Connection, name: str, member: int) -> bool:
    holder = holder_of(connection, name)
    return _bearer(connection, name_key(name)) is None and (holder is None or holder.id == member)
