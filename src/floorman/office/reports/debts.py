"""What the house owes: at the end of each day by the ledger, and now with live prizes."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from floorman.games.venue.event.game import LiveEvent
from floorman.money.transfers import MONEY
from floorman.office.live_desk import missed_day
from floorman.office.periods import Period
from floorman.store.cashier_schema import day_flows
from floorman.views.venue import payouts

Debts = Counter[str]
"""By the labels in `DEBTS`."""

LIVE_POOLS, LIVE_PRIZES = "Live prize pools", "Live prizes unpaid"
DEBTS: dict[str, tuple[str, ...]] = {
    "Balances": ("member",),
    "On the tables": ("table", "hold", "transit"),
    "Prize pools": ("pool",),
    "Tickets": ("ticket",),
    "Withdrawals waiting": ("withdrawal",),
    "Live chips out": ("chips",),
    LIVE_POOLS: ("live_pool",),
    LIVE_PRIZES: (),
}
"""Each with its kinds of account."""
_DEBT_OF = {kind: label for label, kinds in DEBTS.items() for kind in kinds}


class Prize(NamedTuple):
    game: int
    event: str
    member: int
    place: int
    amount: int
    missed: date | None
    """The day by which it was to be paid, if that is past (TRN-30)."""


def by_day(connection: Connection, period: Period) -> dict[date, Debts]:
    row = day_flows.c
    changes = connection.execute(
        select(row.day, row.kind, func.sum(row.credit - row.debit))
        .where(row.kind.in_(_DEBT_OF), row.day <= period.last.toordinal())
        .group_by(row.day, row.kind)
        .order_by(row.day.desc())
    ).all()
    left, owed, days = list(changes), Debts(), {}
    for day in period.days():
        while left and left[-1].day <= day.toordinal():
            _, kind, change = left.pop()
            owed[_DEBT_OF[kind]] += change
        days[day] = owed.copy()
    return days


def at_present(connection: Connection, live_prizes: Debts) -> Debts:
    row, owed = day_flows.c, live_prizes.copy()
    held = select(row.kind, func.sum(row.credit - row.debit)).where(row.kind.in_(_DEBT_OF))
    for kind, amount in connection.execute(held.group_by(row.kind)):
        owed[_DEBT_OF[kind]] += amount
    return owed


def live_prizes(events: Iterable[LiveEvent]) -> Debts:
    """To add to the ledger's. A prize leaves its pool, and is owed even if the pool falls short."""
    owed = Debts()
    for event in events:
        if event.book == MONEY:
            unpaid = sum(event.standing.unpaid().values())
            owed[LIVE_PRIZES] += unpaid
            owed[LIVE_POOLS] -= min(unpaid, event.head.held)
    return owed


def unpaid_prizes(events: Iterable[LiveEvent], zone: str, now: int) -> list[Prize]:
    """The longest overdue first. Closing an event's books pays everyone, so these are open."""
    found = [
        Prize(
            event.id,
            event.plan.name,
            due.member,
            due.place,
            sum(amount for amount in due.owed.values() if amount > 0),
            missed_day(due, event.rules.tournament.prize_business_days, zone, now),
        )
        for event in events
        if event.book == MONEY and event.standing.unpaid()
        for due in payouts.dues(event.standing, event.head.log).values()
        if due.unpaid
    ]
    return sorted(found, key=lambda prize: (prize.missed or date.max, -prize.amount))
