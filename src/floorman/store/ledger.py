"""Posting transfers, and reading balances."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, bindparam, func, insert, select, update

from floorman.money.transfers import Book, Transfer, may_go_negative
from floorman.refusal import Refusal
from floorman.store import ledger_chain
from floorman.store.schema import accounts, transfers


class Posting(Struct, gc=False):
    """A transfer with its time, and the log entry that caused it, if a game did."""

    transfer: Transfer
    at: int
    game: int | None = None
    table_no: int | None = None
    seq: int | None = None


_IS_ACCOUNT = (accounts.c.book == bindparam("in_book")) & (accounts.c.name == bindparam("account"))
_BALANCE = select(accounts.c.balance).where(_IS_ACCOUNT)
_ADD = (
    update(accounts)
    .where(_IS_ACCOUNT)
    .values(balance=accounts.c.balance + bindparam("change"))
    .returning(accounts.c.balance)
)
_RECORD = insert(transfers).returning(transfers.c.id)


def balance(connection: Connection, book: Book, account: str) -> int:
    return connection.scalar(_BALANCE, {"in_book": book, "account": account}) or 0


def of_kind(book: Book, kind: str) -> ColumnElement[bool]:
    """The account of this name, and those of the form "kind:...". As a range, it needs no scan."""
    return (accounts.c.book == book) & accounts.c.name.between(kind, f"{kind};")


def balances_by_kind(connection: Connection, book: Book) -> Counter[str]:
    held: Counter[str] = Counter()
    first, after = select(func.min(accounts.c.name)).filter_by(book=book), ""
    while name := connection.scalar(first.where(accounts.c.name > after)):
        kind = name.partition(":")[0]
        total = select(func.sum(accounts.c.balance)).where(of_kind(book, kind))
        held[kind], after = connection.scalar(total) or 0, f"{kind};"
    return held


def post(connection: Connection, postings: Sequence[Posting]) -> list[int]:
    """Gives the transfers' ids. An overdraft raises, and the transaction must then be undone."""
    return _post(connection, postings, net_changes(postings))


def _post(
    connection: Connection, postings: Sequence[Posting], changes: Counter[tuple[Book, str]]
) -> list[int]:
    for (book, account), change in changes.items():
        after = connection.scalar(_ADD, {"in_book": book, "account": account, "change": change})
        if after is None:
            after = change
            connection.execute(insert(accounts), {"book": book, "name": account, "balance": after})
        refuse_overdraft(book, account, after)
    rows = [_row(posting) for posting in postings]
    ids = sorted(connection.execute(_RECORD, rows).scalars())
    ledger_chain.extend(connection, rows, ids[-1])
    return ids


def pay_into_many(connection: Connection, postings: Sequence[Posting]) -> list[int]:
    """As `post`, for hundreds of targets that are mostly new accounts. All are in one book."""
    book, targets = postings[0].transfer.book, {posting.transfer.target for posting in postings}
    among = select(accounts.c.name).where(accounts.c.book == book, accounts.c.name.in_(targets))
    new = targets - set(connection.scalars(among))
    changes = net_changes(postings)
    opened = [
        {"book": book, "name": name, "balance": changes.pop((book, name))}
        for name in new
        if changes[book, name] > 0
    ]
    if opened:
        connection.execute(insert(accounts), opened)
    return _post(connection, postings, changes)


def net_changes(postings: Sequence[Posting]) -> Counter[tuple[Book, str]]:
    changes: Counter[tuple[Book, str]] = Counter()
    for posting in postings:
        transfer = posting.transfer
        changes[transfer.book, transfer.source] -= transfer.amount
        changes[transfer.book, transfer.target] += transfer.amount
    return changes


def refuse_overdraft(book: Book, account: str, after: int) -> None:
    if after < 0 and not may_go_negative(book, account):
        raise Refusal("funds", "The balance does not cover that.")


def _row(posting: Posting) -> dict[str, object]:
    transfer = posting.transfer
    return {
        "at": posting.at,
        "book": transfer.book,
        "source": transfer.source,
        "target": transfer.target,
        "amount": transfer.amount,
        "reason": transfer.reason,
        "member": _member_on_statement(transfer),
        "game": posting.game,
        "table_no": posting.table_no,
        "seq": posting.seq,
    }


def _member_on_statement(transfer: Transfer) -> int | None:
    """A hold and its release stay off the statement: the buy-in that spends the hold is on it."""
    if transfer.reason != "hold":
        for account in transfer.source, transfer.target:
            if "member:" in account or "ticket:" in account:
                return int(account.rpartition(":")[2])
    return None
