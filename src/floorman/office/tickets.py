"""Tickets that staff grant and withdraw, and who holds which."""

from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, insert, select

from floorman.money import MAX_AMOUNT
from floorman.money.transfers import GIFTS, MONEY, Transfer, ticket_account
from floorman.office import members, sanctions
from floorman.office.cashier_requests import check_not_their_own
from floorman.refusal import Refusal
from floorman.store import ledger
from floorman.store.cashier_schema import ticket_entries
from floorman.store.schema import accounts, transfers

MOST_AT_ONCE = 100


class Order(Struct, frozen=True):
    slip: str
    member: int
    value: int
    count: int
    """Below nothing, they are withdrawn."""
    note: str
    cashier: int


class Holding(NamedTuple):
    member: int
    value: int
    tickets: int


def record(connection: Connection, order: Order, now: int) -> None:
    """The house pays for a ticket that it grants, and keeps the value of one that it withdraws."""
    for _, earlier in latest(connection, 1, slip=order.slip):
        if earlier != order:
            raise Refusal("stale", "This form has been used. Send it again to make another entry.")
        return
    members.full_member(connection, order.member)
    amount = order.value * abs(order.count)
    if not 0 < amount <= MAX_AMOUNT:
        raise Refusal("malformed", "That is too much." if amount else "A ticket needs a value.")
    held = ticket_account(order.member, order.value)
    if order.count > 0:
        check_not_their_own(connection, order.member, order.cashier)
        sanctions.check_free_of(connection, order.member, sanctions.DEPOSITS, now)
        if amount - ledger.balance(connection, MONEY, GIFTS) > MAX_AMOUNT * 100:
            raise Refusal("malformed", "That is more than the room's books can hold.")
        transfer = Transfer(MONEY, GIFTS, held, amount, "ticket_given")
    else:
        if (has := ledger.balance(connection, MONEY, held) // order.value) < -order.count:
            raise Refusal("funds", f"They hold {has or 'none'} of that value.")
        transfer = Transfer(MONEY, held, GIFTS, amount, "ticket_taken")
    [posted] = ledger.post(connection, [ledger.Posting(transfer, now)])
    row = {"transfer": posted, "slip": order.slip, "cashier": order.cashier, "note": order.note}
    connection.execute(insert(ticket_entries), row)


def latest(connection: Connection, most: int, /, **only: str) -> list[tuple[int, Order]]:
    """Each with its time."""
    rows = connection.execute(
        select(ticket_entries, transfers)
        .filter_by(**only)
        .join(transfers, transfers.c.id == ticket_entries.c.transfer)
        .order_by(ticket_entries.c.transfer.desc())
        .limit(most)
    )
    found = []
    for row in rows:
        held, sign = (row.target, 1) if row.source == GIFTS else (row.source, -1)
        value = int(held.split(":")[1])
        count = sign * (row.amount // value)
        found.append((row.at, Order(row.slip, row.member, value, count, row.note, row.cashier)))
    return found


def holdings(
    connection: Connection, member: int | None, most: int | None, skip: int
) -> list[Holding]:
    """Won and granted alike, the largest holding first."""
    held = select(accounts.c.name, accounts.c.balance).where(
        ledger.of_kind(MONEY, "ticket"), accounts.c.balance > 0
    )
    if member is not None:
        held = held.where(accounts.c.name.endswith(f":{member}"))
    held = held.order_by(accounts.c.balance.desc(), accounts.c.name).limit(most).offset(skip)
    found = []
    for name, balance in connection.execute(held):
        value, holder = map(int, name.split(":")[1:])
        found.append(Holding(holder, value, balance // value))
    return found
