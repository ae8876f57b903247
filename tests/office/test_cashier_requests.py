from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import Connection, update

from floorman.office import cashier, sanctions, tickets
from floorman.office import cashier_requests as requests
from floorman.office.cashier import Slip, Totals
from floorman.office.members import add_member, full_member
from floorman.office.staff import set_role
from floorman.office.tickets import Holding, Order
from floorman.refusal import Refusal
from floorman.store.audit import audit
from floorman.store.cashier_schema import cashier_requests
from floorman.store.database import Database

OLIVE, CASS, ANN = 1, 2, 3


@pytest.fixture(autouse=True)
def people(database: Database) -> None:
    with database.write() as connection:
        for name, role in ("Olive", "owner"), ("Cass", "cashier"), ("Ann", "player"):
            add_member(connection, "member", name, 0, role=role)
        cashier.record(connection, Slip("first", ANN, "deposit", 1000, "", OLIVE), 0)


def withdraw(connection: Connection, amount: int, slip: str = "a") -> int:
    return requests.ask(connection, slip, ANN, "withdrawal", amount, "", 1)


def test_a_withdrawal_is_set_aside_once_and_comes_back_once(connection: Connection) -> None:
    asked = withdraw(connection, 700)
    assert withdraw(connection, 700) == asked
    assert cashier.totals(connection) == Totals(1000, 300, 0, 0, set_aside=700)
    with pytest.raises(Refusal, match="does not cover"):
        withdraw(connection, 301, "b")
    with pytest.raises(Refusal, match="no such request"):
        requests.take_back(connection, asked, CASS, 2)
    for _ in range(2):
        requests.take_back(connection, asked, ANN, 2)
    with pytest.raises(Refusal, match="already been taken back"):
        requests.approve(connection, asked, CASS, "", 3, in_cash=False)
    assert cashier.totals(connection) == Totals(1000, 1000, 0, 0)
    assert len(cashier.latest_entries(connection, 9)) == 1


@pytest.mark.parametrize(("kind", "left"), [("deposit", 1400), ("withdrawal", 600)])
def test_mem_2_of_racing_cashiers_one_approves(database: Database, kind, left) -> None:
    with database.write() as connection:
        asked = requests.ask(connection, "a", ANN, kind, 400, "", 1)

    def approve(by: int) -> int | None:
        with suppress(Refusal), database.write() as connection:
            return requests.approve(connection, asked, by, "", 2, in_cash=True)

    with ThreadPoolExecutor(6) as desks:
        assert len(list(filter(None, desks.map(approve, [OLIVE, CASS] * 3)))) == 1
    with database.read() as connection:
        assert cashier.totals(connection) == Totals(left, left, 0, 0)
    assert audit(database).faults == []


def test_only_a_rooms_sole_staff_approve_their_own(connection: Connection) -> None:
    asked = requests.ask(connection, "a", OLIVE, "deposit", 5, "", 1)
    with pytest.raises(Refusal, match="your own"):
        requests.approve(connection, asked, OLIVE, "", 2, in_cash=False)
    with pytest.raises(Refusal, match="your own"):
        tickets.record(connection, Order("t", OLIVE, 100, 1, "", OLIVE), 2)
    set_role(connection, CASS, "player")
    requests.approve(connection, asked, OLIVE, "", 2, in_cash=False)
    assert cashier.totals(connection).paid_in == 1005


def test_a_freeze_stops_asking_and_approving(database: Database) -> None:
    with database.write() as connection:
        asked = withdraw(connection, 100)
        sanctions.impose(connection, ANN, "freeze", full_member(connection, OLIVE), "A case", 1)
    with pytest.raises(Refusal, match="frozen"), database.write() as connection:
        withdraw(connection, 100, "b")
    with pytest.raises(Refusal, match="frozen"), database.write() as connection:
        requests.approve(connection, asked, CASS, "", 2, in_cash=False)
    with database.read() as connection:
        assert cashier.totals(connection).set_aside == 100
        assert requests.count_waiting(connection) == 1


def test_only_a_few_requests_wait_at_once(connection: Connection) -> None:
    for slip in range(requests.MOST_WAITING_EACH):
        withdraw(connection, 1, str(slip))
    with pytest.raises(Refusal, match="At most 5"):
        withdraw(connection, 1)


def test_the_audit_finds_money_set_aside_for_no_request(database: Database) -> None:
    with database.write() as connection:
        withdraw(connection, 100)
        connection.execute(update(cashier_requests).values(state="declined"))
    assert audit(database).faults == ["Account withdrawal:3 is +100 from the requests that wait."]


def test_tickets_are_the_houses_to_give_and_take(connection: Connection) -> None:
    for _ in range(2):
        tickets.record(connection, Order("a", ANN, 110, 3, "Welcome", CASS), 1)
    tickets.record(connection, Order("b", ANN, 110, -1, "Too many", CASS), 2)
    with pytest.raises(Refusal, match="They hold 2"):
        tickets.record(connection, Order("c", ANN, 110, -3, "", CASS), 3)
    with pytest.raises(Refusal, match="has been used"):
        tickets.record(connection, Order("a", ANN, 110, 4, "Welcome", CASS), 3)
    assert tickets.holdings(connection, None, 9, 0) == [Holding(ANN, 110, 2)]
    assert tickets.holdings(connection, CASS, 9, 0) == []
    assert cashier.totals(connection) == Totals(1000, 1000, 0, 0, in_tickets=220, gifts=220)
