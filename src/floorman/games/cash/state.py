# ruff: noqa: RUF012 - msgspec copies an empty default
"""A cash game as it stands."""

from typing import Literal

from msgspec import Struct

from floorman.games.commands import Changes
from floorman.games.machine import Actor
from floorman.games.terms import Terms
from floorman.journal import Part
from floorman.table.state import Table

RequestKind = Literal["sit", "top_up", "seat", "swap", "table"]


class Request(Struct, frozen=True, array_like=True, gc=False):
    id: int
    kind: RequestKind
    member: int
    at: int
    needs_floor: bool = False
    amount: int = 0
    seat: int | None = None
    table: int | None = None
    partner: int = 0
    agreed: bool = False
    """By the partner of a swap."""
    through_button: bool = False
    granted: int | None = None
    """The seat or table that is kept for the player until their hand is over."""


class Poll(Struct, frozen=True, array_like=True):
    id: int
    kind: Literal["hand", "game", "fine"]
    member: int
    waiting_for: tuple[int, ...]
    ends_at: int
    changes: Changes | None = None


class CashTable(Table, kw_only=True):
    open: bool = False
    paused: bool = False
    breaking: bool = False
    refused_to_post: int | None = None
    calls: dict[int, int] = {}
    """Members called from the list, and until when a seat is kept for each."""
    incoming: list[int] = []
    """Members on their way from another table."""
    requests: dict[int, Request] = {}
    poll: Poll | None = None
    last_id: int = 0
    bomb_pot_due: bool = False
    last_bomb_pot: int = 0
    recent: list[tuple[int, int, int]] = []
    """For the latest hands: the pot, the players dealt in, and those who saw the flop."""

    def free_seats(self) -> list[int]:
        kept = [request.granted for request in self.requests.values() if request.kind == "seat"]
        return [n for n, seat in enumerate(self.seats) if seat is None and n not in kept]

    def room(self) -> int:
        """How many more could sit down now, without taking a seat that is kept for another."""
        if not self.open or self.breaking or self.frozen:
            return 0
        return len(self.free_seats()) - len(self.calls) - len(self.incoming)

    def players(self) -> int:
        return sum(seat is not None for seat in self.seats)

    def deadline(self) -> int | None:
        if self.frozen:
            return None
        due = self.clock.ends_at if self.clock else None
        if self.calls or self.poll:
            others = [*self.calls.values(), self.poll.ends_at if self.poll else None, due]
            return min(time for time in others if time is not None)
        return due


class Stake(Part, kw_only=True):
    terms: Terms | None = None
    terms_version: int = 0
    host: int = 0
    tables: int = 0
    """How many there have been. A closed table opens again under its old number."""
    waiting: list[int] = []
    left_with: dict[int, tuple[int, int]] = {}
    """By member: the stack they must bring back, and until when (CSH-14)."""
    muted: list[int] = []
    removed: list[int] = []
    sweep_at: int = 0
    """When next to look for absent players to pick up."""
    closing: bool = False
    move_to: int | None = None
    closed: bool = False

    def deadline(self) -> int | None:
        return self.sweep_at if self.waiting and not self.frozen else None


class CashGame:
    """The stake is part 0, and the tables are the others.

    The indexes follow from the parts, and keep a command's cost from growing with their number.
    """

    def __init__(self, game_id: int) -> None:
        self.id = game_id
        self.touched: set[int] = set()
        self.tables: dict[int, CashTable] = {}
        self.open_tables: set[int] = set()
        self.with_room: set[int] = set()
        self.with_movers: set[int] = set()
        self._seated: dict[int, set[int]] = {}
        self._members_at: dict[int, set[int]] = {}
        self.adopt(Stake(number=0))

    def adopt(self, part: Stake | CashTable) -> None:
        part.journal.touched = self.touched
        if isinstance(part, Stake):
            self.stake = part
        else:
            self.tables[part.number] = part
            self.index(part)

    def part(self, number: int) -> Stake | CashTable:
        return self.tables[number] if number else self.stake

    def index(self, table: CashTable) -> None:
        number = table.number
        movers = any(request.kind == "table" for request in table.requests.values())
        for index, belongs in (
            (self.open_tables, table.open),
            (self.with_room, table.room() > 0),
            (self.with_movers, movers),
        ):
            if belongs:
                index.add(number)
            else:
                index.discard(number)
        before = self._members_at.get(number, set())
        members = self._members_at[number] = {seat.member for seat in table.seats if seat}
        for member in members - before:
            self._seated.setdefault(member, set()).add(number)
        for member in before - members:
            self._seated[member].discard(number)
            if not self._seated[member]:
                del self._seated[member]

    @property
    def terms(self) -> Terms:
        assert self.stake.terms is not None
        return self.stake.terms

    @property
    def host(self) -> int:
        """0 unless this is a home game."""
        return self.stake.host

    def tables_of(self, member: int) -> set[int]:
        return set(self._seated.get(member, ()))

    def is_floor(self, actor: Actor) -> bool:
        return actor.floor or actor.member == self.stake.host != 0
