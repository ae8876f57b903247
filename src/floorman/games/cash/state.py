# ruff: noqa: RUF012 - msgspec copies an empty default
"""A cash game as it stands."""

from typing import Literal

from msgspec import Struct

from floorman.games.game import Game, include
from floorman.games.polls import VotingTable
from floorman.games.terms import Terms
from floorman.journal import Head
from floorman.money.transfers import Book
from floorman.rules.settings import HouseRules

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


class Sanctions(Struct, frozen=True, array_like=True, gc=False):
    """What a player has yet to serve or pay."""

    penalty: int = 0
    fine_to_pot: int = 0
    fine_to_each: int = 0


class CashTable(VotingTable, kw_only=True):
    paused: bool = False
    breaking: bool = False
    refused_to_post: int | None = None
    calls: dict[int, int] = {}
    """Members called from the list, and until when a seat is kept for each."""
    incoming: list[int] = []
    """Members on their way from another table."""
    requests: dict[int, Request] = {}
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
        free = len(self.free_seats()) if self.requests else self.seats.count(None)
        return free - len(self.calls) - len(self.incoming)

    def deadline(self) -> int | None:
        if self.frozen:
            return None
        due = self.clock.ends_at if self.clock else None
        if self.calls or self.poll:
            others = [*self.calls.values(), self.poll.ends_at if self.poll else None, due]
            return min(time for time in others if time is not None)
        return due


class Stake(Head, kw_only=True):
    terms: Terms | None = None
    terms_version: int = 0
    waiting: list[int] = []
    left_with: dict[int, tuple[int, int]] = {}
    """By member: the stack they must bring back, and until when (CSH-14)."""
    removed: list[int] = []
    sweep_at: int = 0
    """When next to look for absent players to pick up."""
    closing: bool = False
    move_to: int | None = None
    unserved: dict[int, Sanctions] = {}
    """By member, for those who have left: it applies when they next sit down."""

    def deadline(self) -> int | None:
        return self.sweep_at if self.waiting and not self.frozen else None


class CashGame(Game[Stake, CashTable]):
    def __init__(self, game_id: int) -> None:
        super().__init__(game_id, Stake(number=0))
        self.with_room: set[int] = set()
        self.with_movers: set[int] = set()

    def adopt_head(self, head: Stake) -> None:
        super().adopt_head(head)
        self.stake = head

    def _index_seats(self, table: CashTable) -> None:
        super()._index_seats(table)
        movers = table.requests and any(
            request.kind == "table" for request in table.requests.values()
        )
        include(self.with_room, table.number, table.room() > 0)
        include(self.with_movers, table.number, movers)

    def blank_table(self, number: int) -> CashTable:
        return CashTable(number=number)

    @property
    def terms(self) -> Terms:
        assert self.head.terms is not None
        return self.head.terms

    @property
    def book(self) -> Book:
        return self.terms.book

    @property
    def rules(self) -> HouseRules:
        return self.terms.rules

    def chips_text(self, amount: int) -> str:
        return self.terms.text(amount)
