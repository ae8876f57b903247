"""The most that a member lets themself deposit. Each period runs up to now."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, delete, func, insert, select

from floorman.money.amounts import format_amount
from floorman.money.transfers import MONEY
from floorman.office.sessions import DAY_MS
from floorman.office.settings import load_settings
from floorman.refusal import Refusal
from floorman.store.members_schema import cashier_entries
from floorman.store.membership_schema import deposit_limits
from floorman.store.schema import transfers

Period = Literal["day", "week", "month"]
DAYS: dict[Period, int] = {"day": 1, "week": 7, "month": 30}

RAISE_WAITS_DAYS = 7


class Limit(Struct, frozen=True):
    period: Period
    amount: int | None = None
    """None is no limit."""
    next_amount: int | None = None
    next_at: int | None = None
    """When a raise that is waiting begins."""

    @property
    def wanted(self) -> int | None:
        return self.next_amount if self.next_at else self.amount


def limits_of(connection: Connection, member: int, now: int) -> dict[Period, Limit]:
    limits = {period: Limit(period) for period in DAYS}
    chosen = select(deposit_limits).filter_by(member=member).order_by(deposit_limits.c.id)
    for row in connection.execute(chosen):
        if row.begins_at <= now:
            limits[row.period] = Limit(row.period, row.amount)
        else:
            standing = limits[row.period].amount
            limits[row.period] = Limit(row.period, standing, row.amount, row.begins_at)
    return limits


def set_limit(
    connection: Connection, member: int, period: Period, amount: int | None, now: int
) -> None:
    """A lower one applies at once. A higher one, or none, waits. Each replaces any that waits."""
    limit = limits_of(connection, member, now)[period]
    if amount == limit.wanted:
        return
    own = {"member": member, "period": period}
    connection.execute(
        delete(deposit_limits).filter_by(**own).where(deposit_limits.c.begins_at > now)
    )
    raises = limit.amount is not None and (amount is None or amount > limit.amount)
    begins_at = now + raises * RAISE_WAITS_DAYS * DAY_MS
    connection.execute(insert(deposit_limits).values(**own, amount=amount, begins_at=begins_at))


_correction, _taken_back = cashier_entries.alias(), transfers.alias()


def deposited(connection: Connection, member: int, period: Period, now: int) -> int:
    """Less what was corrected. An opening balance was paid in elsewhere, and does not count."""
    total = (
        select(func.sum(transfers.c.amount - func.coalesce(_taken_back.c.amount, 0)))
        .select_from(transfers)
        .join(cashier_entries, cashier_entries.c.transfer == transfers.c.id)
        .outerjoin(_correction, _correction.c.corrects == transfers.c.id)
        .outerjoin(_taken_back, _taken_back.c.id == _correction.c.transfer)
        .where(transfers.c.member == member, transfers.c.book == MONEY)
        .where(transfers.c.reason == "deposit", transfers.c.at > now - DAYS[period] * DAY_MS)
        .where(cashier_entries.c.slip != f"opening:{member}")
    )
    return int(connection.scalar(total) or 0)


def check_deposit(connection: Connection, member: int, amount: int, now: int) -> None:
    left = [
        (max(0, limit.amount - deposited(connection, member, period, now)), period)
        for period, limit in limits_of(connection, member, now).items()
        if limit.amount is not None
    ]
    if left and amount > min(left)[0]:
        room, (most, period) = load_settings(connection), min(left)
        raise Refusal(
            "funds",
            f"The member's own limit for a {period} leaves "
            f"{format_amount(most, room.decimals, room.symbol)} to deposit.",
        )
