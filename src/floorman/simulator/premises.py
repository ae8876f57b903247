"""Where a simulated room keeps its members and its books: in memory, or in a room's folder."""

from pathlib import Path
from typing import Protocol

from sqlalchemy import select

from floorman.money.transfers import MONEY, OUTSIDE, PLAY, Book, Transfer, member_account, tab_of
from floorman.office import cashier, groups, members, play_chips
from floorman.refusal import Refusal
from floorman.store import ledger
from floorman.store.batch import Store
from floorman.store.folder import Folder, holds_room
from floorman.store.memory import MemoryStore
from floorman.store.schema import accounts
from floorman.store.seal import KEY_BYTES, Seal
from floorman.store.sql import SqlStore

Balances = dict[tuple[Book, str], int]


class Premises(Protocol):
    @property
    def store(self) -> Store: ...

    def enrol(self, names: list[str], now: int) -> list[int]: ...

    def open_tab(self) -> Book: ...

    def pay_in(self, book: Book, member: int, amount: int, by: int, now: int) -> None: ...

    def balances(self) -> Balances:
        """Of the accounts that are not empty."""

    def close(self) -> None: ...


def _paid_in(book: Book, member: int, amount: int, now: int) -> list[ledger.Posting]:
    account = member_account(member)
    transfer = Transfer(book, OUTSIDE, account, amount, "deposit" if book == MONEY else "grant")
    return [ledger.Posting(transfer, now)]


class InMemory:
    def __init__(self) -> None:
        self.store = MemoryStore(Seal(bytes(KEY_BYTES)))

    def enrol(self, names: list[str], now: int) -> list[int]:
        enrolled = list(range(1, len(names) + 1))
        for member in enrolled:
            self.store.post(_paid_in(PLAY, member, play_chips.FULL, now))
        return enrolled

    def open_tab(self) -> Book:
        return tab_of(1)

    def pay_in(self, book: Book, member: int, amount: int, by: int, now: int) -> None:
        self.store.post(_paid_in(book, member, amount, now))

    def balances(self) -> Balances:
        return {account: balance for account, balance in self.store.balances.items() if balance}

    def close(self) -> None:
        pass


class InFolder:
    """Its members have no password, and it has no owner: `floorman serve` offers to make one."""

    def __init__(self, path: Path) -> None:
        if holds_room(path):
            raise Refusal("illegal", f"{path} holds a room already. Simulate into a new folder.")
        self._folder = Folder(path)
        self._database = self._folder.database
        self.store = SqlStore(self._database, self._folder.seal)

    def enrol(self, names: list[str], now: int) -> list[int]:
        with self._database.write() as connection:
            return [members.add_member(connection, "member", name, now) for name in names]

    def open_tab(self) -> Book:
        with self._database.write() as connection:
            return groups.found_group(connection, "Scripted friends", "€", 2).book

    def pay_in(self, book: Book, member: int, amount: int, by: int, now: int) -> None:
        with self._database.write() as connection:
            if book == MONEY:
                slip = cashier.Slip(cashier.new_slip_id(), member, "deposit", amount, "", by)
                cashier.record(connection, slip, now)
            else:
                ledger.post(connection, _paid_in(book, member, amount, now))

    def balances(self) -> Balances:
        with self._database.read() as connection:
            rows = connection.execute(select(accounts).where(accounts.c.balance != 0))
            return {(row.book, row.name): row.balance for row in rows}

    def close(self) -> None:
        self._folder.close()
