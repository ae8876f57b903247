"""A member's money, as the API shows and changes it."""

import re
from typing import Annotated

from msgspec import Meta, Struct
from sqlalchemy import Connection, select

from floorman.money import MAX_AMOUNT
from floorman.money.amounts import decimal_text
from floorman.money.transfers import MONEY, PLAY, member_account
from floorman.office import cashier, members
from floorman.office.api.people import cleaned
from floorman.office.api.values import Id, LongId, Money, Page, Paging, Time, time_of
from floorman.office.api.writes import Write
from floorman.office.names import clean_line
from floorman.office.settings import RoomSettings
from floorman.office.statement import statement
from floorman.refusal import Refusal
from floorman.store import ledger
from floorman.store.members_schema import cashier_entries

_DECIMAL = r"[0-9]{1,15}(\.[0-9]{1,4})?"


class Balance(Struct):
    """What a member can spend now: not what is on a table, or set aside for a withdrawal."""

    member: Id
    currency: Annotated[str, Meta(description="The room's, as an ISO 4217 code.")]
    money: Money
    play_chips: int


class LedgerEntry(Struct):
    """A line of a member's statement. It is never changed: a correction is a further entry."""

    id: LongId
    member: Id
    at: Time
    reason: Annotated[
        str, Meta(description="Such as `deposit`, `withdrawal`, `correction` or `buy_in`.")
    ]
    amount: Annotated[Money, Meta(description="Negative if it left the balance.")]
    balance: Annotated[Money, Meta(description="After this entry.")]
    ticket: Annotated[
        Money | None, Meta(description="The value of a ticket gained, or less that of one spent.")
    ]
    game: Annotated[Id | None, Meta(description="The game that caused it.")]
    note: Annotated[str | None, Meta(description="The cashier's.")]


class Payment(Struct, forbid_unknown_fields=True):
    """Money that has come in or gone out by other means. The room only records it."""

    amount: Annotated[
        str,
        Meta(
            pattern=f"^{_DECIMAL}$",
            title="money",
            description="Above nothing, and no finer than the currency. It is never rounded.",
        ),
    ]
    note: Annotated[
        str, Meta(max_length=cashier.MAX_NOTE_LENGTH, description="The member sees it.")
    ] = ""


def balance(connection: Connection, member: int, room: RoomSettings) -> Balance:
    account = member_account(members.full_member(connection, member).id)
    money = decimal_text(ledger.balance(connection, MONEY, account), room.decimals)
    return Balance(member, room.currency, money, ledger.balance(connection, PLAY, account))


def page(connection: Connection, member: int, asked: Paging, decimals: int) -> Page[LedgerEntry]:
    members.full_member(connection, member)
    lines = statement(connection, member, "money", asked.before, asked.limit)
    lines, cursor = asked.cut(lines, lambda line: line.id)
    among = cashier_entries.c.transfer.in_([line.id for line in lines])
    notes = {r.transfer: r.note for r in connection.execute(select(cashier_entries).where(among))}
    entries = [
        LedgerEntry(
            line.id,
            member,
            time_of(line.at),
            line.reason,
            decimal_text(line.change, decimals),
            decimal_text(line.balance or 0, decimals),
            decimal_text(line.ticket, decimals) if line.ticket else None,
            line.game,
            notes.get(line.id) or None,
        )
        for line in lines
    ]
    return Page(entries, cursor)


def cashier_entry(connection: Connection, entry: int, decimals: int) -> LedgerEntry:
    member = cashier.entry(connection, entry).slip.member
    return page(connection, member, Paging(limit=1, cursor=str(entry + 1)), decimals).items[0]


def record(
    connection: Connection,
    member: int,
    kind: cashier.Kind,
    payment: Payment,
    write: Write,
    decimals: int,
    now: int,
) -> LedgerEntry:
    amount = _minor_units(payment.amount, decimals)
    note = cleaned("note", lambda n: clean_line(n, "A note", cashier.MAX_NOTE_LENGTH), payment.note)
    members.full_member(connection, member)
    slip = cashier.Slip(write.slip, member, kind, amount, note, write.owner.id)
    return cashier_entry(connection, cashier.record(connection, slip, now), decimals)


def _minor_units(sent: str, decimals: int) -> int:
    """A program's "1.250" has one reading, which a person's has not."""
    whole, _, fraction = sent.partition(".")
    fraction = fraction.rstrip("0")
    if not re.fullmatch(_DECIMAL, sent) or len(fraction) > decimals:
        raise Refusal("malformed", f"amount: Give a number with at most {decimals} decimal places.")
    amount = int(whole + fraction.ljust(decimals, "0"))
    if not 0 < amount <= MAX_AMOUNT:
        least, most = decimal_text(1, decimals), decimal_text(MAX_AMOUNT, decimals)
        raise Refusal("malformed", f"amount: It is from {least} to {most}.")
    return amount
