"""Who sits where. Seating someone always works: whoever was there then waits for a seat.

That is what lets an early step be undone after later ones have reused its seats.
"""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator
from random import Random

from floorman.venue.facts import Place
from floorman.venue.programme import Programme

EMPTY = 0

Rivals = Callable[[int], frozenset[int]]
"""Those from whom a member is kept apart."""


def no_rivals(_member: int) -> frozenset[int]:
    return frozenset()


class Hall:
    def __init__(self, programme: Programme) -> None:
        self.seats = programme.plan.seats
        self.numbers = programme.table_numbers
        self.tables = {n: [EMPTY] * self.seats for n in self.numbers[: programme.tables_at_start]}
        """The open ones, each as its members by seat."""
        self.places: dict[int, Place] = {}
        self.waiting: dict[int, None] = {}
        """In the tournament with no seat, the first in line first."""

    def has(self, place: Place) -> bool:
        return place[0] in self.numbers and 0 <= place[1] < self.seats

    def member_in(self, place: Place) -> int:
        return self.tables[place[0]][place[1]] if place[0] in self.tables else EMPTY

    def size(self, table: int) -> int:
        return self.seats - self.tables[table].count(EMPTY)

    def members_at(self, table: int) -> list[int]:
        return [member for member in self.tables.get(table, ()) if member]

    def free_seats(self, table: int) -> list[int]:
        return [seat for seat, member in enumerate(self.tables[table]) if not member]

    def seat(self, member: int, place: Place | None) -> None:
        self.remove(member)
        if place is None or not self.has(place):
            self.waiting[member] = None
            return
        if other := self.member_in(place):
            self.seat(other, None)
        self.tables.setdefault(place[0], [EMPTY] * self.seats)[place[1]] = member
        self.places[member] = place

    def remove(self, member: int) -> None:
        self.waiting.pop(member, None)
        if place := self.places.pop(member, None):
            self.tables[place[0]][place[1]] = EMPTY

    def close(self, table: int) -> None:
        for member in self.members_at(table):
            self.seat(member, None)
        self.tables.pop(table, None)

    def draws(
        self,
        members: Iterable[int],
        lot: Random,
        rivals: Rivals,
        besides: int = 0,
        *,
        opens: bool = True,
    ) -> Iterator[tuple[int, Place]]:
        """Random seats, each at one of the shortest tables, and then at a new one (TRN-5).

        A rival's table is passed over while another has a seat (FPL-7).
        """
        free = {table: self.free_seats(table) for table in sorted(self.tables) if table != besides}
        spare = (table for table in self.numbers if opens and table not in self.tables)
        places = ChainMap({}, self.places)
        for member in members:
            if not any(free.values()):
                if (table := next(spare, None)) is None:
                    return
                free[table] = list(range(self.seats))
            shunned = {places[rival][0] for rival in rivals(member) if rival in places}
            fit = {table: seats for table, seats in free.items() if seats and table not in shunned}
            most = max(map(len, (fit or free).values()))
            table = lot.choice([t for t, seats in (fit or free).items() if len(seats) == most])
            places[member] = table, free[table].pop(lot.randrange(most))
            yield member, places[member]

    def rivals_together(self, rivals: Rivals) -> list[tuple[int, int]]:
        """Pairs who share a table while there is another."""
        return [
            (member, rival)
            for member, (table, _) in self.places.items()
            for rival in sorted(rivals(member))
            if member < rival and rival in self.tables[table] and len(self.tables) > 1
        ]

    def full_seat_numbers(self) -> list[int]:
        """Those that have been given out at every open table (TRN-12)."""
        tables = self.tables.values()
        return [seat for seat in range(self.seats) if tables and all(at[seat] for at in tables)]
