"""The cashier's desk. It records money that came in or went out; it moves none itself."""

import secrets
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, func, insert, select

from floorman.money import MAX_AMOUNT
from floorman.money.transfers import (
    FEES,
    FORFEITS,
    GIFTS,
    MONEY,
    OUTSIDE,
    OVERLAY,
    RAKE,
    REDRESS,
    Transfer,
    member_account,
    till_account,
)
from floorman.office import sanctions
from floorman.office.membership import deposit_limits
from floorman.refusal import Refusal
from floorman.store import ledger
from floorman.store.happenings import announce
from floorman.store.members_schema import cashier_entries, members
from floorman.store.schema import accounts, transfers

MAX_NOTE_LENGTH = 200

Kind = Literal["deposit", "withdrawal", "correction"]


class Slip(Struct, frozen=True):
    id: str
    """Made when the form is shown, so that the same form posts once however often it is sent."""
    member: int
    kind: Kind
    amount: int
    note: str
    cashier: int
    corrects: int | None = None
    """For a correction: the entry of which `amount` goes back."""
    till: int = 0
    """The cashier whose drawer the cash goes into or comes out of; 0 if it is not cash."""


class Entry(Struct, frozen=True):
    id: int
    """Its transfer's."""
    at: int
    pays_in: bool
    corrected_by: int | None
    slip: Slip


class Totals(Struct, frozen=True):
    """`paid_in`, `overlay`, `gifts` and `redress` together are always the sum of the others."""

    paid_in: int
    in_accounts: int
    in_play: int
    rake: int
    in_pools: int = 0
    in_tickets: int = 0
    fees: int = 0
    overlay: int = 0
    set_aside: int = 0
    gifts: int = 0
    forfeits: int = 0
    redress: int = 0


def new_slip_id() -> str:
    return secrets.token_hex(16)


def record(connection: Connection, slip: Slip, now: int) -> int:
    """Gives the entry's id. Nothing is ever changed or removed (MEM-2)."""
    earlier = connection.scalar(
        select(cashier_entries.c.transfer).where(cashier_entries.c.slip == slip.id)
    )
    if earlier is not None:
        if entry(connection, earlier).slip != slip:
            raise Refusal(
                "stale",
                f"This form has already made entry {earlier}. Send it again to make another.",
            )
        return int(earlier)
    if connection.scalar(select(members.c.kind).where(members.c.id == slip.member)) != "member":
        raise Refusal("illegal", "Only a full member has a money account.")
    if slip.amount <= 0:
        raise Refusal("malformed", "The amount must be above nothing.")
    if slip.kind == "deposit":
        sanctions.check_free_of(connection, slip.member, sanctions.DEPOSITS, now)
        deposit_limits.check_deposit(connection, slip.member, slip.amount, now)
    account = member_account(slip.member)
    pays_in = _correction_pays_in(connection, slip) if slip.corrects else slip.kind == "deposit"
    if pays_in:
        _check_books_hold(connection, slip.amount)
    else:
        # A correction too, or it would be a way to pay frozen funds out.
        sanctions.check_free_of(connection, slip.member, sanctions.WITHDRAWALS, now)
    far_side = till_account(slip.till) if slip.till else OUTSIDE
    source, target = (far_side, account) if pays_in else (account, far_side)
    transfer = Transfer(MONEY, source, target, slip.amount, slip.kind)
    [posted] = ledger.post(connection, [ledger.Posting(transfer, now)])
    connection.execute(
        insert(cashier_entries).values(
            transfer=posted,
            slip=slip.id,
            cashier=slip.cashier,
            note=slip.note,
            corrects=slip.corrects,
        )
    )
    announce(connection, "balance.changed", [posted], now)
    return posted


def record_opening_balances(
    connection: Connection, balances: Mapping[int, int], cashier: int, now: int
) -> None:
    """A deposit for each of many imported members. Its slip lets a member have only one."""
    deposits = {member: amount for member, amount in balances.items() if amount}
    if not deposits:
        return
    _check_books_hold(connection, sum(deposits.values()))
    postings = [
        ledger.Posting(Transfer(MONEY, OUTSIDE, member_account(member), amount, "deposit"), now)
        for member, amount in deposits.items()
    ]
    usual = {"cashier": cashier, "note": "Opening balance"}
    posted = ledger.post(connection, postings)
    entries = [
        usual | {"transfer": transfer, "slip": f"opening:{member}"}
        for member, transfer in zip(deposits, posted, strict=True)
    ]
    connection.execute(insert(cashier_entries), entries)
    announce(connection, "balance.changed", posted, now)


def _check_books_hold(connection: Connection, more: int) -> None:
    far_sides = select(func.sum(accounts.c.balance)).where(
        ledger.of_kind(MONEY, OUTSIDE) | ledger.of_kind(MONEY, "till")
    )
    if more - (connection.scalar(far_sides) or 0) > MAX_AMOUNT * 100:
        raise Refusal("malformed", "That is more than the room's books can hold.")


def _correction_pays_in(connection: Connection, slip: Slip) -> bool:
    mistake = entry(connection, slip.corrects or 0)
    if mistake.corrected_by:
        raise Refusal("repeated", f"Entry {mistake.corrected_by} has corrected that already.")
    if slip.amount > mistake.slip.amount:
        raise Refusal("malformed", "A correction cannot be larger than the entry that it corrects.")
    return not mistake.pays_in


_later = cashier_entries.alias()
_ENTRIES = (
    select(transfers, cashier_entries, _later.c.transfer.label("corrected_by"))
    .select_from(cashier_entries)
    .join(transfers, transfers.c.id == cashier_entries.c.transfer)
    .outerjoin(_later, _later.c.corrects == cashier_entries.c.transfer)
    .order_by(cashier_entries.c.transfer.desc())
)


def latest_entries(connection: Connection, most: int, up_to: int = 2**62) -> list[Entry]:
    rows = connection.execute(_ENTRIES.where(cashier_entries.c.transfer <= up_to).limit(most))
    return [
        Entry(
            row.id,
            row.at,
            row.target == member_account(row.member),
            row.corrected_by,
            Slip(
                row.slip,
                row.member,
                row.reason,
                row.amount,
                row.note,
                row.cashier,
                row.corrects,
                _till_among(row.source, row.target),
            ),
        )
        for row in rows
    ]


def _till_among(*ends: str) -> int:
    return next((int(end.partition(":")[2]) for end in ends if end.startswith("till:")), 0)


def entry(connection: Connection, entry_id: int) -> Entry:
    found = latest_entries(connection, 1, entry_id)
    if not found or found[0].id != entry_id:
        raise Refusal("not_found", "There is no such entry.")
    return found[0]


def totals(connection: Connection) -> Totals:
    held = ledger.balances_by_kind(connection, MONEY)
    return Totals(
        paid_in=-held[OUTSIDE] - held["till"],
        in_accounts=held["member"],
        in_play=held["table"] + held["hold"] + held["transit"],
        rake=held[RAKE],
        in_pools=held["pool"],
        in_tickets=held["ticket"],
        fees=held[FEES],
        overlay=-held[OVERLAY],
        set_aside=held["withdrawal"],
        gifts=-held[GIFTS],
        forfeits=held[FORFEITS],
        redress=-held[REDRESS],
    )
