"""What every game is made of: a head, tables, and indexes over them."""

from typing import Any, Generic, TypeVar

from floorman.games.events import TableAdded
from floorman.games.machine import Actor
from floorman.journal import Event, Head
from floorman.money.transfers import Book
from floorman.rules.settings import HouseRules
from floorman.table.events import OF_EVERY_HAND
from floorman.table.state import Table

H = TypeVar("H", bound=Head)
T = TypeVar("T", bound=Table)

_NEVER: tuple[list[Event], int] = ([], 0)


class Game(Generic[H, T]):
    """The indexes follow from the parts, and keep a command's cost flat as they grow in number."""

    def __init__(self, game_id: int, head: H) -> None:
        self.id = game_id
        self.touched: set[int] = set()
        self.tables: dict[int, T] = {}
        self.open_tables: set[int] = set()
        self._seated: dict[int, set[int]] = {}
        self._members_at: dict[int, set[int]] = {}
        self._indexed_at: dict[int, tuple[list[Event], int]] = {}
        """By table: its journal, and how long that was."""
        self.adopt_head(head)

    @property
    def book(self) -> Book:
        raise NotImplementedError

    @property
    def rules(self) -> HouseRules:
        raise NotImplementedError

    def chips_text(self, amount: int) -> str:
        raise NotImplementedError

    def blank_table(self, number: int) -> T:
        raise NotImplementedError

    def adopt_head(self, head: H) -> None:
        head.journal.touched = self.touched
        self.head = head

    def adopt(self, table: T) -> None:
        table.journal.touched = self.touched
        self.tables[table.number] = table
        self._indexed_at.pop(table.number, None)
        self.index(table)

    def part(self, number: int) -> H | T:
        return self.tables[number] if number else self.head

    def spare_table(self) -> T:
        """The first closed table, or else a new one."""
        if len(self.tables) > len(self.open_tables):
            return self.tables[min(self.tables.keys() - self.open_tables)]
        self.head.record(TableAdded(self.head.tables + 1))
        self.adopt(table := self.blank_table(self.head.tables))
        return table

    def index(self, table: T) -> None:
        """Only events change a table, so this costs nothing unless there are new ones."""
        number, events = table.number, table.journal.events
        journal, seen = self._indexed_at.get(number, _NEVER)
        if journal is events and seen == len(events):
            return
        self._indexed_at[number] = events, len(events)
        if journal is not events or not OF_EVERY_HAND.issuperset(map(type, events[seen:])):
            self._index_seats(table)
        self._index_waits(table)

    def _index_waits(self, table: T) -> None:
        """Whatever changes from hand to hand."""

    def _index_seats(self, table: T) -> None:
        number = table.number
        include(self.open_tables, number, table.open)
        before = self._members_at.get(number, set())
        members = self._members_at[number] = {seat.member for seat in table.seats if seat}
        if members == before:
            return
        for member in members - before:
            self._seated.setdefault(member, set()).add(number)
        for member in before - members:
            self._seated[member].discard(number)
            if not self._seated[member]:
                del self._seated[member]

    @property
    def host(self) -> int:
        """0 unless this is a home game."""
        return self.head.host

    def tables_of(self, member: int) -> set[int]:
        return set(self._seated.get(member, ()))

    def is_floor(self, actor: Actor) -> bool:
        return actor.floor or actor.member == self.head.host != 0


AnyGame = Game[Any, Any]


def include(index: set[int], number: int, belongs: object) -> None:
    if belongs:
        index.add(number)
    else:
        index.discard(number)
