import pytest

from floorman.office import cashier, tills
from floorman.office.cashier import Slip
from floorman.office.members import add_member
from floorman.refusal import Refusal

CASS, ANN = 1, 2


@pytest.fixture(autouse=True)
def people(connection):
    add_member(connection, "member", "Cass", 0, role="cashier")
    add_member(connection, "member", "Ann", 0)


def in_cash(connection, kind, amount, corrects=None):
    slip = Slip(cashier.new_slip_id(), ANN, kind, amount, "", CASS, corrects, till=CASS)
    return cashier.record(connection, slip, 1)


def close(connection, shift, coins, expected):
    tills.close_shift(connection, shift, {}, coins, expected=expected, note="", by=CASS, now=9)
    return tills.shift_by_id(connection, shift)


def amounts(connection, shift):
    return [each.amount for each in tills.movements(connection, shift)]


def test_each_movement_is_in_one_shift_and_closing_leaves_the_totals_alone(connection):
    in_cash(connection, "deposit", 500)
    first = tills.open_shift(connection, CASS, 1000, 2)
    in_cash(connection, "correction", 30, in_cash(connection, "deposit", 80))
    totals = cashier.totals(connection)
    closed = close(connection, first, 1540, 1550)
    assert (closed.difference, tills.takings(connection)) == (-10, {})
    assert cashier.totals(connection) == totals

    in_cash(connection, "withdrawal", 200)
    assert tills.takings(connection) == {CASS: -200}
    second = close(connection, tills.open_shift(connection, CASS, 300, 3), 100, 100)
    assert (amounts(connection, closed), amounts(connection, second)) == ([500, 80, -30], [-200])
    assert (second.difference, tills.takings(connection)) == (0, {})
    assert cashier.totals(connection).paid_in == 350


def test_what_a_till_refuses(connection):
    shift = tills.open_shift(connection, CASS, 100, 1)
    with pytest.raises(Refusal, match="open already"):
        tills.open_shift(connection, CASS, 100, 1)
    with pytest.raises(Refusal, match="more than the drawer"):
        tills.move_cash(connection, shift, "a", -101, "", 2)
    close(connection, shift, 100, 100)
    with pytest.raises(Refusal, match="is closed"):
        tills.move_cash(connection, shift, "a", 5, "", 2)
    with pytest.raises(Refusal, match="is closed"):
        close(connection, shift, 0, 100)
