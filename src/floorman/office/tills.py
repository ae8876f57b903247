"""A cashier's drawer: a shift from its float to its count.

The ledger knows the cash that members hand over and are handed. The float, the safe and a count
that is off concern only the house's own cash, so they are kept with the shift.
"""

from collections.abc import Mapping

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, func, insert, or_, select, update

from floorman.money import MAX_AMOUNT
from floorman.money.transfers import MONEY, OUTSIDE, Book, Transfer, till_account
from floorman.office.members import Member
from floorman.refusal import Refusal
from floorman.store import ledger
from floorman.store.schema import IN_CASH, accounts, transfers
from floorman.store.tills_schema import safe_moves, till_shifts


class Shift(Struct, frozen=True):
    id: int
    cashier: int
    opened_at: int
    opening_float: int
    after_transfer: int
    closed_at: int | None
    closed_by: int | None
    last_transfer: int | None
    expected: int | None
    counted: int | None
    banknotes: dict[int, int]
    """How many of each were counted. The rest of `counted` was coins."""
    note: str

    @property
    def difference(self) -> int:
        """Below nothing, the drawer was short."""
        return (self.counted or 0) - (self.expected or 0)

    @property
    def coins(self) -> int:
        return (self.counted or 0) - _worth(self.banknotes)


class Movement(Struct, frozen=True):
    at: int
    amount: int
    """Into the drawer."""
    reason: str
    """The ledger's, or "safe"."""
    member: int | None = None
    game: int | None = None
    seq: int | None = None
    note: str = ""


def _worth(banknotes: Mapping[int, int]) -> int:
    return sum(note * count for note, count in banknotes.items())


def shifts(connection: Connection, most: int, skip: int = 0, /, **only: int | None) -> list[Shift]:
    """The latest first."""
    latest = select(till_shifts).filter_by(**only).order_by(till_shifts.c.id.desc())
    return [
        Shift(**{**row, "banknotes": msgspec.json.decode(row["banknotes"], type=dict[int, int])})
        for row in connection.execute(latest.limit(most).offset(skip)).mappings()
    ]


def shift_by_id(connection: Connection, number: int) -> Shift:
    for shift in shifts(connection, 1, id=number):
        return shift
    raise Refusal("not_found", "There is no such shift.")


def is_wanting(connection: Connection, staff: Member, book: Book) -> bool:
    """Whether cash that they take for this book would belong to no shift."""
    if book != MONEY or not staff.may("cash"):
        return False
    return not shifts(connection, 1, cashier=staff.id, closed_at=None)


def takings(connection: Connection) -> dict[int, int]:
    """By cashier: cash in less cash out since their last count, with or without a shift."""
    tills = select(accounts).where(ledger.of_kind(MONEY, "till"))
    rows = connection.execute(tills.order_by(accounts.c.name))
    return {int(row.name.partition(":")[2]): -row.balance for row in rows if row.balance}


def should_hold(connection: Connection, shift: Shift) -> int:
    if shift.expected is not None:
        return shift.expected
    from_safe = connection.scalar(select(func.sum(safe_moves.c.amount)).filter_by(shift=shift.id))
    taken = -ledger.balance(connection, MONEY, till_account(shift.cashier))
    return shift.opening_float + int(from_safe or 0) + taken


def movements(connection: Connection, shift: Shift) -> list[Movement]:
    """The earliest first."""
    till = till_account(shift.cashier)
    own = select(transfers).where(
        IN_CASH,
        transfers.c.id > shift.after_transfer,
        transfers.c.book == MONEY,
        or_(transfers.c.source == till, transfers.c.target == till),
    )
    if shift.last_transfer is not None:
        own = own.where(transfers.c.id <= shift.last_transfer)
    found = [
        Movement(
            row.at,
            row.amount if row.source == till else -row.amount,
            row.reason,
            row.member,
            row.game,
            row.seq,
        )
        for row in connection.execute(own.order_by(transfers.c.id))
        if OUTSIDE not in (row.source, row.target)
    ]
    found += [
        Movement(row.at, row.amount, "safe", note=row.note)
        for row in connection.execute(select(safe_moves).filter_by(shift=shift.id))
    ]
    return sorted(found, key=lambda movement: movement.at)


def open_shift(connection: Connection, cashier: int, opening_float: int, now: int) -> int:
    """It takes in the cash that has moved since their last shift closed."""
    earlier = shifts(connection, 1, cashier=cashier)
    if earlier and earlier[0].closed_at is None:
        raise Refusal("repeated", "This till has a shift open already.")
    row = {"cashier": cashier, "opened_at": now, "opening_float": opening_float}
    after = earlier[0].last_transfer if earlier else 0
    number: int = connection.execute(
        insert(till_shifts).returning(till_shifts.c.id),
        row | {"after_transfer": after, "banknotes": "{}", "note": ""},
    ).scalar_one()
    return number


def move_cash(
    connection: Connection, number: int, slip: str, amount: int, note: str, now: int
) -> None:
    """From the safe, or to it if the amount is negative. One slip counts once."""
    if earlier := connection.execute(select(safe_moves).filter_by(slip=slip)).first():
        if (earlier.shift, earlier.amount) != (number, amount):
            raise Refusal("stale", "This form has been used. Send it again to record another.")
        return
    shift = _still_open(connection, number)
    if not amount:
        raise Refusal("malformed", "The amount must be above nothing.")
    if amount < 0 and -amount > should_hold(connection, shift):
        raise Refusal("funds", "That is more than the drawer should hold.")
    row = {"slip": slip, "shift": number, "at": now, "amount": amount, "note": note}
    connection.execute(insert(safe_moves), row)


def close_shift(
    connection: Connection,
    number: int,
    banknotes: Mapping[int, int],
    coins: int,
    *,
    expected: int,
    note: str,
    by: int,
    now: int,
) -> None:
    """`expected` is as the counter saw it. The takings leave the till's account by a new entry."""
    shift = _still_open(connection, number)
    if expected != should_hold(connection, shift):
        raise Refusal("stale", "Cash has moved since this page was shown. Check the count again.")
    counted = _worth(banknotes) + coins
    if counted > MAX_AMOUNT:
        raise Refusal("malformed", "That is more than a drawer can hold.")
    till = till_account(shift.cashier)
    if taken := -ledger.balance(connection, MONEY, till):
        source, target = (OUTSIDE, till) if taken > 0 else (till, OUTSIDE)
        sweep = Transfer(MONEY, source, target, abs(taken), "move")
        ledger.post(connection, [ledger.Posting(sweep, now)])
    connection.execute(
        update(till_shifts)
        .filter_by(id=number)
        .values(
            closed_at=now,
            closed_by=by,
            last_transfer=connection.scalar(select(func.max(transfers.c.id))) or 0,
            expected=expected,
            counted=counted,
            banknotes=msgspec.json.encode(dict(banknotes)).decode(),
            note=note,
        )
    )


def _still_open(connection: Connection, number: int) -> Shift:
    shift = shift_by_id(connection, number)
    if shift.closed_at is not None:
        raise Refusal("stale", "That shift is closed.")
    return shift
