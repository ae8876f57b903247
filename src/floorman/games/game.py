"""What every game is made of: a head, tables, and indexes over them."""

from typing import Any, Generic, TypeVar

from floorman.games.events import TableAdded
from floorman.games.machine import Actor
from floorman.journal import Head
from floorman.money.transfers import Book
from floorman.rules.settings import HouseRules
from floorman.table.state import Table

H = TypeVar("H", bound=Head)
T = TypeVar("T", bound=Table)


class Game(Generic[H, T]):
    """The indexes follow from the parts, and keep a command's cost flat as they grow in number."""

    def __init__(self, game_id: int, head: H) -> None:
        self.id = game_id
        self.touched: set[int] = set()
        self.tables: dict[int, T] = {}
        self.open_tables: set[int] = set()
        self._seated: dict[int, set[int]] = {}
        self._members_at: dict[int, set[int]] = {}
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
