"""Each kind of account as the transfers give it, set against what its accounts hold."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection, case, func, select

from floorman.money.transfers import MONEY
from floorman.office.periods import Period
from floorman.store import day_books, ledger
from floorman.store.cashier_schema import day_flows

# The accounts' names do not tell these from the online pools.
_POOLS = day_books.LIVE_POOLS.values()


class Heading(NamedTuple):
    """A credit is money that reached such accounts, and a debit money that left them."""

    kind: str
    opening: int
    debit: int
    credit: int
    by_transfers: int
    """Now, whatever the period."""
    held: int

    @property
    def closing(self) -> int:
        return self.opening + self.credit - self.debit

    @property
    def off(self) -> int:
        return self.held - self.by_transfers


def trial_balance(connection: Connection, period: Period) -> list[Heading]:
    """The day books must be no more than a little behind: the rest is read from the ledger."""
    row, first, last = day_flows.c, period.first.toordinal(), period.last.toordinal()
    # Each day stands for its side of the period: the one before, the first, or the one after.
    side = case((row.day < first, first - 1), (row.day > last, last + 1), else_=first)
    sums = select(side, row.kind, func.sum(row.credit), func.sum(row.debit))
    flows = [tuple(each) for each in connection.execute(sums.group_by(side, row.kind))]
    flows += [(*key[:2], *both) for key, both in day_books.latest_flows(connection).items()]
    opening, debits, credits, now = (Counter[str]() for _ in range(4))
    for day, kind, credit, debit in flows:
        heading = "pool" if kind in _POOLS else kind
        now[heading] += credit - debit
        if day < first:
            opening[heading] += credit - debit
        elif day <= last:
            debits[heading] += debit
            credits[heading] += credit
    held = ledger.balances_by_kind(connection, MONEY)
    return [
        Heading(kind, opening[kind], debits[kind], credits[kind], now[kind], held[kind])
        for kind in sorted(now.keys() | held.keys())
    ]


def balances(headings: list[Heading]) -> bool:
    even = sum(each.debit - each.credit for each in headings) == 0
    return (
        even and not sum(each.held for each in headings) and not any(each.off for each in headings)
    )
