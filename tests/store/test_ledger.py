import shutil
from contextlib import closing

import pytest
from sqlalchemy import select

from floorman.money.transfers import MONEY, OUTSIDE, PLAY, RAKE, Transfer
from floorman.refusal import Refusal
from floorman.store import ledger, ledger_chain
from floorman.store.folder import Folder
from floorman.store.schema import accounts, transfers


def postings(*moves, book=MONEY, reason="deposit"):
    return [ledger.Posting(Transfer(book, *move, reason), 0) for move in moves]


def held(connection):
    rows = connection.execute(select(accounts).filter_by(book=MONEY))
    return {row.name: row.balance for row in rows}


@pytest.fixture
def connection(tmp_path, empty_room):
    folder = Folder(shutil.copytree(empty_room, tmp_path / "room"))
    with closing(folder), folder.database.write() as connection:
        yield connection


def test_mem_2_postings_add_up_and_each_book_is_apart(connection):
    moves = (OUTSIDE, "member:1", 70), (OUTSIDE, "member:1", 30), (OUTSIDE, "member:2", 5)
    assert ledger.post(connection, postings(*moves)) == [1, 2, 3]
    ledger.post(connection, postings(("member:1", RAKE, 100)))
    ledger.post(connection, postings((OUTSIDE, "member:3", 9), book=PLAY))
    assert held(connection) == {OUTSIDE: -105, "member:1": 0, "member:2": 5, RAKE: 100}
    assert ledger.balance(connection, MONEY, "member:3") == 0
    ledger.post(connection, postings((OUTSIDE, "table:1-1", 4)))
    ledger.post(connection, postings(("table:1-1", RAKE, 4)))
    by_kind = ledger.balances_by_kind(connection, MONEY)
    assert dict(by_kind) == {OUTSIDE: -109, "member": 5, RAKE: 104, "table": 0}


@pytest.mark.parametrize("had", [0, 5])
def test_mem_2_one_unit_too_many_is_an_overdraft(connection, had):
    if had:
        ledger.post(connection, postings((OUTSIDE, "member:1", had)))
    with pytest.raises(Refusal, match="does not cover"):
        ledger.post(connection, postings(("member:1", RAKE, had + 1)))


def test_paying_many_opens_new_accounts_and_adds_to_old_ones(connection):
    ledger.post(connection, postings((OUTSIDE, "member:1", 5)))
    ledger.post(connection, postings((OUTSIDE, "member:2", 9), book=PLAY))
    ledger.post(connection, postings((OUTSIDE, "member:1", 1), (OUTSIDE, "member:2", 2)))
    assert held(connection) == {OUTSIDE: -8, "member:1": 6, "member:2": 2}


def test_mem_2_hundreds_of_transfers_keep_their_order_and_any_one_may_overdraw(connection):
    deposits = [(OUTSIDE, f"member:{n}", n) for n in range(1, 204)]
    ids = ledger.post(connection, postings(*deposits))
    assert dict(connection.execute(select(transfers.c.id, transfers.c.amount)).all()) == {
        id: amount for id, (_, _, amount) in zip(ids, deposits, strict=True)
    }
    assert list(ledger_chain.faults(connection)) == []
    for short in 1, 100, 203:
        spending = [(f"member:{n}", RAKE, n + (n == short)) for n in range(1, 204)]
        with pytest.raises(Refusal, match="does not cover"), connection.begin_nested():
            ledger.post(connection, postings(*spending))
    assert held(connection) == {OUTSIDE: -203 * 102} | {name: n for _, name, n in deposits}


def test_a_statement_has_a_members_money_and_tickets_but_no_holds(connection):
    ledger.post(connection, postings((OUTSIDE, "member:12", 9), (OUTSIDE, "ticket:55:3", 55)))
    ledger.post(connection, postings(("member:12", "hold:1:member:12", 9), reason="hold"))
    ledger.post(connection, postings(("hold:1:member:12", "table:1-1", 9), ("table:1-1", RAKE, 1)))
    members = connection.scalars(select(transfers.c.member).order_by(transfers.c.id))
    assert members.all() == [12, 3, None, 12, None]
