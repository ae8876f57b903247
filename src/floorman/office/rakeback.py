"""Giving members back a share of the rake that they paid online, a period at a time."""

from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import (
    CTE,
    Connection,
    Select,
    bindparam,
    delete,
    func,
    insert,
    literal,
    select,
    true,
    update,
)

from floorman.money.transfers import MONEY, RAKE, Transfer, member_account
from floorman.office.periods import Period
from floorman.office.recurrence import today_in
from floorman.refusal import Refusal
from floorman.store import day_books, ledger
from floorman.store.cashier_schema import day_shares
from floorman.store.cashier_schema import rakeback_payments as payments
from floorman.store.cashier_schema import rakeback_periods as periods
from floorman.store.cashier_schema import rakeback_rates as rates
from floorman.store.membership_schema import erasures

EVERYONE = 0
WHOLE = 100_00
"""A rate is in hundredths of a percent."""
MOST_DAYS = 92
"""A period's payments are fixed in one commit, which the tables wait for."""
BATCH = 100
"""Payments to a commit: the tables wait for it."""

_SETTLING_MS = 60_000
"""A hand that ended just before midnight may be stored just after."""
_UNPAID = select(payments).where(payments.c.transfer.is_(None))


class Share(NamedTuple):
    member: int
    rake: int
    rate: int
    amount: int


class Preview(NamedTuple):
    members: int
    amount: int
    shares: list[Share]


class Paid(NamedTuple):
    id: int
    period: Period
    members: int
    amount: int
    paid_by: int
    paid_at: int


def set_rate(connection: Connection, member: int, rate: int | None) -> None:
    """None puts a member back on the room's rate."""
    connection.execute(delete(rates).filter_by(member=member))
    if rate is not None:
        connection.execute(insert(rates).values(member=member, rate=rate))


def room_rate(connection: Connection) -> int:
    return connection.scalar(select(rates.c.rate).filter_by(member=EVERYONE)) or 0


def own_rates(connection: Connection, most: int | None, skip: int) -> list[tuple[int, int]]:
    own = select(rates).where(rates.c.member != EVERYONE).order_by(rates.c.member)
    return [(row.member, row.rate) for row in connection.execute(own.limit(most).offset(skip))]


def _raked(connection: Connection, period: Period) -> CTE:
    """Each member's rake, with the rate that is set now. Nobody could claim an erased one's."""
    own = select(rates.c.rate).where(rates.c.member == day_shares.c.member).scalar_subquery()
    rake, rate = func.sum(day_shares.c.rake), func.coalesce(own, room_rate(connection))
    sums = select(day_shares.c.member, rake.label("rake"), rate.label("rate"))
    sums = sums.where(day_shares.c.member.not_in(select(erasures.c.member)))
    return sums.where(period.covers(day_shares.c.day)).group_by(day_shares.c.member).cte()


def _due(raked: CTE) -> Select[*tuple[Any, ...]]:
    amount = raked.c.rake * raked.c.rate // WHOLE
    return select(raked, amount.label("amount")).where(amount > 0)


def preview(connection: Connection, period: Period, most: int | None, skip: int) -> Preview:
    """The largest shares first. One query, so that the rake is added up once."""
    due = _due(_raked(connection, period))
    row = due.selected_columns
    totals = due.with_only_columns(func.count(), func.sum(row.amount)).subquery()
    shown = due.order_by(row.amount.desc(), row.member).limit(most).offset(skip).subquery()
    both = select(shown, totals).join_from(totals, shown, true())
    rows = connection.execute(both.order_by(shown.c.amount.desc(), shown.c.member)).all()
    count, amount = rows[0][4:] if rows else (0, 0)
    return Preview(count, amount, [Share(*row[:4]) for row in rows])


def last_payable_day(zone: str, now: int) -> date:
    return date.fromordinal(today_in(zone, now - _SETTLING_MS).toordinal() - 1)


def check_payable(connection: Connection, period: Period, zone: str, now: int) -> None:
    overlapping = select(periods).where(
        periods.c.first_day <= period.last.toordinal(),
        periods.c.last_day >= period.first.toordinal(),
    )
    if row := connection.execute(overlapping).first():
        paid = Period.between(row.first_day, row.last_day)
        raise Refusal("repeated", f"Rakeback for {paid} has been paid. No day is paid twice.")
    if period.last > last_payable_day(zone, now):
        raise Refusal("illegal", "Rakeback is paid for days that are over. End the period earlier.")


def grant(connection: Connection, period: Period, seen: int, by: int, zone: str, now: int) -> int:
    """Fix what is due, for `pay_some` to post, and give the period's id. `seen` is the total."""
    check_payable(connection, period, zone, now)
    if not day_books.catch_up(connection, zone, now):
        raise Refusal("unavailable", "The rake is still being added up. Try again in a minute.")
    row = {"first_day": period.first.toordinal(), "last_day": period.last.toordinal()}
    number: int = connection.execute(
        insert(periods).returning(periods.c.id),
        row | {"members": 0, "amount": 0, "paid_by": by, "paid_at": now},
    ).scalar_one()
    due = _due(_raked(connection, period)).add_columns(literal(number))
    connection.execute(insert(payments).from_select([*Share._fields, "period"], due))
    count, amount = connection.execute(
        select(func.count(), func.sum(payments.c.amount)).where(payments.c.period == number)
    ).one()
    if not count:
        raise Refusal("illegal", "No rakeback is due for those days.")
    if amount != seen:
        raise Refusal("stale", "A rate has changed since the preview. Look at it again.")
    owed = connection.execute(_UNPAID.with_only_columns(func.sum(payments.c.amount))).scalar_one()
    if owed > ledger.balance(connection, MONEY, RAKE):
        raise Refusal("funds", "The rake account does not cover that.")
    connection.execute(update(periods).filter_by(id=number).values(members=count, amount=amount))
    return number


def is_being_paid(connection: Connection) -> bool:
    return connection.execute(_UNPAID.limit(1)).first() is not None


def pay_some(connection: Connection, now: int) -> bool:
    """Post one batch of what has been granted. Gives whether that was all."""
    rows = connection.execute(_UNPAID.order_by(*payments.primary_key).limit(BATCH)).all()
    if rows:
        moves = (
            Transfer(MONEY, RAKE, member_account(r.member), r.amount, "rakeback") for r in rows
        )
        posted = ledger.post(connection, [ledger.Posting(move, now) for move in moves])
        connection.execute(
            update(payments).filter_by(period=bindparam("of"), member=bindparam("to")),
            [
                {"of": row.period, "to": row.member, "transfer": transfer}
                for row, transfer in zip(rows, posted, strict=True)
            ],
        )
    return len(rows) < BATCH


def paid_periods(connection: Connection, most: int, /, **only: int) -> list[Paid]:
    """The latest days first."""
    latest = select(periods).filter_by(**only).order_by(periods.c.first_day.desc()).limit(most)
    return [
        Paid(
            row.id,
            Period.between(row.first_day, row.last_day),
            *(row.members, row.amount, row.paid_by, row.paid_at),
        )
        for row in connection.execute(latest)
    ]


def shares_paid(connection: Connection, number: int, most: int | None, skip: int) -> list[Share]:
    paid = select(*(payments.c[name] for name in Share._fields)).filter_by(period=number)
    largest = paid.order_by(payments.c.amount.desc(), payments.c.member).limit(most).offset(skip)
    return [Share._make(row) for row in connection.execute(largest)]


def payments_to(connection: Connection, member: int) -> dict[int, tuple[Period, int]]:
    """By transfer, its period and rate."""
    rows = connection.execute(
        select(payments.c.transfer, periods.c.first_day, periods.c.last_day, payments.c.rate)
        .join(periods, periods.c.id == payments.c.period)
        # Naming the periods lets the key find each payment.
        .where(payments.c.period.in_(select(periods.c.id)), payments.c.member == member)
    )
    return {transfer: (Period.between(first, last), rate) for transfer, first, last, rate in rows}
