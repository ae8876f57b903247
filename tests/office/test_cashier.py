from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import Connection

from floorman.office import cashier
from floorman.office.cashier import Kind, Slip, Totals
from floorman.office.members import add_member
from floorman.office.statement import NO_END, PAGE_LENGTH, statement
from floorman.refusal import Refusal
from floorman.store.database import Database

OLIVE, ANN, GUEST = 1, 2, 3


@pytest.fixture(autouse=True)
def people(database: Database) -> None:
    with database.write() as connection:
        add_member(connection, "member", "Olive", 0, role="owner")
        add_member(connection, "member", "Ann", 0)
        add_member(connection, "guest", "Gus", 0)


def slip(kind: Kind, amount: int, *, id: str = "", corrects: int | None = None) -> Slip:
    return Slip(id or cashier.new_slip_id(), ANN, kind, amount, "A note", OLIVE, corrects)


def test_a_slip_posts_once(connection: Connection) -> None:
    first = cashier.record(connection, slip("deposit", 500, id="a"), 1)
    assert cashier.record(connection, slip("deposit", 500, id="a"), 2) == first
    with pytest.raises(Refusal, match=f"already made entry {first}"):
        cashier.record(connection, slip("deposit", 600, id="a"), 3)
    assert cashier.totals(connection) == Totals(paid_in=500, in_accounts=500, in_play=0, rake=0)


def test_racing_withdrawals_never_overdraw(database: Database) -> None:
    def record(kind: Kind, amount: int) -> None:
        with suppress(Refusal), database.write() as connection:
            cashier.record(connection, slip(kind, amount), 0)

    record("deposit", 1000)
    with ThreadPoolExecutor(8) as desks:
        list(desks.map(record, ["withdrawal"] * 8, [300] * 8))
    with database.read() as connection:
        assert cashier.totals(connection).in_accounts == 100
        assert len(cashier.latest_entries(connection, 20)) == 4


def test_mem_2_a_mistake_takes_a_new_entry_and_only_one(connection: Connection) -> None:
    mistake = cashier.record(connection, slip("deposit", 1000), 1)
    with pytest.raises(Refusal, match="cannot be larger"):
        cashier.record(connection, slip("correction", 1001, corrects=mistake), 2)
    correction = cashier.record(connection, slip("correction", 900, corrects=mistake), 2)
    with pytest.raises(Refusal, match="corrected that already"):
        cashier.record(connection, slip("correction", 100, corrects=mistake), 3)
    assert cashier.entry(connection, mistake).corrected_by == correction
    lines = statement(connection, ANN, "money", NO_END)
    assert [(line.reason, line.change, line.balance) for line in lines] == [
        ("correction", -900, 100),
        ("deposit", 1000, 1000),
    ]


def test_a_guest_has_no_money_account(connection: Connection) -> None:
    with pytest.raises(Refusal, match="full member"):
        cashier.record(connection, Slip("a", GUEST, "deposit", 100, "", OLIVE), 0)


def test_a_statement_carries_its_balance_from_page_to_page(connection: Connection) -> None:
    for _ in range(PAGE_LENGTH + 2):
        cashier.record(connection, slip("deposit", 1), 0)
    first = statement(connection, ANN, "money", NO_END)[:PAGE_LENGTH]
    second = statement(connection, ANN, "money", first[-1].id)
    assert [line.balance for line in first + second] == list(range(PAGE_LENGTH + 2, 0, -1))
