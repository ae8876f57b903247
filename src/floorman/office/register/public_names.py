"""What a page without a sign-in, or a TV, may call each player of a live event (MEM-8).

Results need consent for a name. A seat has to be found by its player, so there anyone else is
"Anna K.", with their seat and nothing else.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from floorman.office.register.consents import public_name_and_city
from floorman.office.register.search import listings
from floorman.office.register.words import words_of
from floorman.store.members_schema import members
from floorman.store.register_schema import consents


class PublicName(NamedTuple):
    in_results: str
    city: str
    at_seat: str
    words: tuple[str, ...]
    """To be found by, and never shown."""

    @property
    def is_published(self) -> bool:
        return self.in_results == self.at_seat

    def answers_to(self, typed: list[str]) -> bool:
        return all(any(word.startswith(start) for word in self.words) for start in typed)


def public_names(
    connection: Connection, players: Collection[int], *, at_home: bool
) -> dict[int, PublicName]:
    """At home, friends go by the names that they gave their host, as on any evening's results."""
    if at_home:
        rows = connection.execute(
            select(members.c.id, members.c.name).where(members.c.id.in_(players))
        )
        return {member: PublicName(name, "", name, (*words_of(name),)) for member, name in rows}
    listed, names = listings(connection, players), {}
    for member, (name, city) in public_name_and_city(connection, players).items():
        listing = listed.get(member)
        full, in_room = (listing.details.full_name, listing.name) if listing else (name, "")
        at_seat = name if name == full else _shortened(full)
        names[member] = PublicName(name, city, at_seat, (*words_of(f"{full} {in_room}"),))
    return names


def latest_consent(connection: Connection) -> int:
    """It changes whenever anyone gives or withdraws one."""
    return connection.scalar(select(func.max(consents.c.id))) or 0


def _shortened(full_name: str) -> str:
    first, *others = full_name.split()
    initials = [word[0] for word in others if word[0].isalpha()]
    return f"{first} {initials[-1]}." if initials else first
