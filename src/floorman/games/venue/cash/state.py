# ruff: noqa: RUF012 - msgspec copies an empty default
"""The cash floor's stored state, and the events that change it. It knows no stack."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from floorman.games.terms import Terms
from floorman.games.venue.base import VenueHead
from floorman.games.venue.cash.log import LogLine
from floorman.games.venue.cash.session import Session
from floorman.journal import Event
from floorman.money.transfers import MONEY
from floorman.table.state import Debt

WishKind = Literal["seat", "swap", "table"]
Sanction = Literal["warning", "hands", "orbits", "exclusion"]


class Table(Struct, frozen=True):
    stake: int
    seats: int
    first_button: int | None = None


class Sitting(Struct, frozen=True, omit_defaults=True):
    table: int
    seat: int
    since: int
    bought_in: bool = False
    bought_short: bool = False
    away_since: int | None = None
    orbit: Literal["", "running", "over"] = ""
    """Of one walker too many (CSH-20)."""


class Call(Struct, frozen=True):
    table: int
    until: int


class Wish(Struct, frozen=True, omit_defaults=True):
    kind: WishKind
    at: int
    to: int | None = None
    """The seat, partner or table asked for. None is any."""
    approved: bool = False
    granted: int | None = None
    """The seat or table that is being kept for them."""
    stays: bool = False
    """Through the button (CSH-18)."""


class Patron(Struct, frozen=True, omit_defaults=True):
    """All that the floor knows of one member."""

    member: int
    sitting: Sitting | None = None
    call: Call | None = None
    wish: Wish | None = None
    debt: Debt = ""
    hands_out: int = 0
    """May be sat out in place of the debt (CSH-17)."""
    left_with: dict[int, tuple[int, int]] = {}
    """By stake: the stack, and until when it must be brought back (CSH-14)."""
    displaced_from: int = 0
    """The big blind of a table that broke under them, until they next sit (CSH-12)."""
    coming: int = 0
    """Chips that are announced, and in play (CSH-25)."""
    stranded_in: int = 0
    """The stake at whose broken table their chips lie uncounted."""
    count: tuple[int, int] | None = None
    """Of their chips, and who signed it. It waits for a second signature."""
    kept: int = 0
    """Picked up, and held at the cashier."""
    sanction: tuple[Sanction, int] | None = None


class CardRoom(VenueHead, kw_only=True):
    session: Session = Session(name="")
    stakes: dict[int, Terms] = {}
    """Withdrawn ones too, for the log."""
    lists: dict[int, list[int]] = {}
    """Of each stake on offer."""
    in_use: dict[int, Table] = {}
    patrons: dict[int, Patron] = {}
    log: list[LogLine] = []

    def patron(self, member: int) -> Patron:
        return self.patrons.get(member) or Patron(member)

    def terms_at(self, table: int) -> Terms:
        return self.stakes[self.in_use[table].stake]

    def tables_of(self, stake: int) -> list[int]:
        return sorted(number for number, table in self.in_use.items() if table.stake == stake)

    def sittings(self) -> Iterator[tuple[Patron, Sitting]]:
        return ((each, each.sitting) for each in self.patrons.values() if each.sitting)

    def seated_at(self, table: int) -> dict[int, Patron]:
        return {at.seat: each for each, at in self.sittings() if at.table == table}

    def called_to(self, table: int) -> list[Patron]:
        called = [
            (each.call.until, each) for each in self.patrons.values()
            if each.call and each.call.table == table
        ]  # fmt: skip
        return [each for _, each in sorted(called, key=lambda pair: pair[0])]

    def wishes(self, kind: WishKind) -> list[tuple[int, Sitting, Wish]]:
        """With their members, in the order of asking."""
        found = [(p.member, at, p.wish) for p, at in self.sittings() if p.wish]
        return sorted((each for each in found if each[2].kind == kind), key=lambda e: e[2].at)

    def offered_at(self, table: int) -> dict[int, int]:
        """By seat: the player at that table to whom it is offered."""
        return {
            wish.granted: member
            for member, at, wish in self.wishes("seat")
            if at.table == table and wish.granted is not None
        }

    def free_seats(self, table: int) -> list[int]:
        gone = self.seated_at(table).keys() | self.offered_at(table).keys()
        return [seat for seat in range(self.in_use[table].seats) if seat not in gone]

    def room_at(self, table: int) -> int:
        """Seats that are promised to nobody from elsewhere."""
        incoming = sum(wish.granted == table for _, _, wish in self.wishes("table"))
        promised = incoming + len(self.called_to(table))
        return self.in_use[table].seats - len(self.seated_at(table)) - promised

    def fullest_with_room(self, stake: int, but: tuple[int, ...] = ()) -> int | None:
        rooms = [
            (self.room_at(table), table) for table in self.tables_of(stake) if table not in but
        ]
        return min((room for room in rooms if room[0] > 0), default=(0, None))[1]

    def chips_at_large(self) -> int:
        """Outstanding, and not kept at the cashier for somebody."""
        return self.held - sum(each.kept for each in self.patrons.values())


class SessionOpened(Event, frozen=True, tag="cash_floor"):
    session: Session

    def apply(self, room: CardRoom) -> None:
        room.session, room.book = self.session, MONEY


class StakeOffered(Event, frozen=True, tag="floor_stake"):
    stake: int
    terms: Terms

    def apply(self, room: CardRoom) -> None:
        room.stakes[self.stake] = self.terms
        room.lists.setdefault(self.stake, [])


class StakeWithdrawn(Event, frozen=True, tag="floor_stake_gone"):
    stake: int

    def apply(self, room: CardRoom) -> None:
        del room.lists[self.stake]


class PlaceInList(Event, frozen=True, tag="floor_list"):
    stake: int
    member: int
    place: int | None

    def apply(self, room: CardRoom) -> None:
        waiting = room.lists[self.stake]
        if self.member in waiting:
            waiting.remove(self.member)
        if self.place is not None:
            waiting.insert(self.place, self.member)


class TableSet(Event, frozen=True, tag="floor_table"):
    number: int
    table: Table | None

    def apply(self, room: CardRoom) -> None:
        if self.table:
            room.in_use[self.number] = self.table
        else:
            del room.in_use[self.number]


class PatronSet(Event, frozen=True, tag="floor_patron"):
    patron: Patron

    def apply(self, room: CardRoom) -> None:
        room.patrons[self.patron.member] = self.patron


class Noted(Event, frozen=True, tag="floor_line"):
    line: LogLine

    def apply(self, room: CardRoom) -> None:
        room.log.append(self.line)
