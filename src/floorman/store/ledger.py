"""Posting transfers, and reading balances."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from floorman.money.transfers import Book, Transfer, may_go_negative
from floorman.refusal import Refusal
from floorman.store import ledger_chain
from floorman.store.inserting import execute_for_rows
from floorman.store.schema import accounts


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
    "INSERT INTO accounts (book, name, balance) VALUES {} ON CONFLICT (book, name) "
    "DO UPDATE SET balance = accounts.balance + excluded.balance RETURNING book, name, balance"
)
_RECORD = (
    "INSERT INTO transfers (at, book, source, target, amount, reason, member, game, table_no, seq) "
    "VALUES {} RETURNING id"
)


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
    changes = [(*account, change) for account, change in net_changes(postings).items()]
    for book, account, after in execute_for_rows(connection, _ADD, changes):
        refuse_overdraft(book, account, after)
    rows = [_row(posting) for posting in postings]
    ids = sorted(row[0] for row in execute_for_rows(connection, _RECORD, rows))
    ledger_chain.extend(connection, rows, ids[-1])
    return ids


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


def _row(posting: Posting) -> tuple[object, ...]:
    """In the order of the table's columns, which is also that of the chain."""
    moved = posting.transfer
    what = moved.book, moved.source, moved.target, moved.amount, moved.reason
    cause = posting.game, posting.table_no, posting.seq
    return (posting.at, *what, _member_on_statement(moved), *cause)


def _member_on_statement(transfer: Transfer) -> int | None:
    """A hold and its release stay off the statement: the buy-in that spends the hold is on it."""
    if transfer.reason != "hold":
        for account in transfer.source, transfer.target:
            if "member:" in account or "ticket:" in account:
                return int(account.rpartition(":")[2])
    return None
