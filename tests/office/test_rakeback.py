from datetime import UTC, date, datetime

import pytest
from sqlalchemy import Connection, insert

from floorman.money.transfers import MONEY, OUTSIDE, RAKE, Transfer, member_account
from floorman.office import rakeback, statement
from floorman.office.members import add_member
from floorman.office.periods import Period
from floorman.office.rakeback import EVERYONE, Share
from floorman.office.reports import takings
from floorman.refusal import Refusal
from floorman.store import day_books, ledger
from floorman.store.cashier_schema import new_shares
from floorman.store.membership_schema import erasures

ANN, BOB, CAT = 1, 2, 3
ZONE = "Asia/Tokyo"


def at(day: int, hour: int = 0) -> int:
    return int(datetime(2031, 1, day, hour, tzinfo=UTC).timestamp() * 1000)


def days(first: int, last: int) -> Period:
    return Period(date(2031, 1, first), date(2031, 1, last))


def rake(connection: Connection, member: int, amount: int, when: int) -> None:
    taken = Transfer(MONEY, OUTSIDE, RAKE, amount, "rake")
    ledger.post(connection, [ledger.Posting(taken, when, 1, 1, 1)])
    connection.execute(insert(new_shares).values(member=member, at=when, rake=amount))


def balances(connection: Connection) -> list[int]:
    return [ledger.balance(connection, MONEY, member_account(m)) for m in (ANN, BOB, CAT)]


@pytest.fixture(autouse=True)
def played(connection: Connection) -> None:
    for name in "Ann", "Bob", "Cat":
        rake(connection, add_member(connection, "member", name, 0), 999, at(5, 14))
    rake(connection, ANN, 500, at(5, 15))
    for member, rate in (EVERYONE, 10_00), (BOB, 27_50), (CAT, 0):
        rakeback.set_rate(connection, member, rate)
    assert day_books.catch_up(connection, ZONE, at(6))


def test_days_end_at_the_rooms_midnight(connection: Connection) -> None:
    taken = takings.by_day(connection, RAKE, days(1, 9)).online
    assert taken == {date(2031, 1, 5): 2997, date(2031, 1, 6): 500}
    assert takings.by_player(connection, days(6, 6), 9, 0) == [(ANN, "Ann", 1, 500)]


def test_mem_2_a_period_is_paid_as_previewed_and_only_once(connection: Connection) -> None:
    shares = [Share(BOB, 999, 27_50, 274), Share(ANN, 999, 10_00, 99)]
    assert rakeback.preview(connection, days(3, 5), 9, 0) == (2, 373, shares)
    rakeback.grant(connection, days(3, 5), 373, ANN, ZONE, at(9))
    for overlapping in days(3, 5), days(5, 6), days(1, 3), days(4, 4), days(1, 7):
        with pytest.raises(Refusal, match="3 Jan to 5 Jan 2031 has been paid"):
            rakeback.grant(connection, overlapping, 373, ANN, ZONE, at(9))
    rakeback.grant(connection, days(6, 6), 50, ANN, ZONE, at(9))
    for _ in range(2):
        assert rakeback.pay_some(connection, at(9))
    assert balances(connection) == [149, 274, 0]
    assert ledger.balance(connection, MONEY, RAKE) == 3497 - 423
    lines = statement.statement(connection, BOB, "money", statement.NO_END)
    memo = statement.memos(connection, BOB, lines)[lines[0].id]
    assert memo == "27.50% of your rake, 3 Jan to 5 Jan 2031"


def test_a_payment_cut_short_goes_on_where_it_stopped(connection: Connection, monkeypatch) -> None:
    monkeypatch.setattr(rakeback, "BATCH", 1)
    rakeback.grant(connection, days(5, 5), 373, ANN, ZONE, at(9))
    assert not rakeback.pay_some(connection, at(9))
    assert (balances(connection), rakeback.is_being_paid(connection)) == ([99, 0, 0], True)
    rakeback.set_rate(connection, BOB, 90_00)
    rakeback.pay_some(connection, at(9))
    assert (balances(connection), rakeback.is_being_paid(connection)) == ([99, 274, 0], False)


@pytest.mark.parametrize(
    ("period", "seen", "cause"),
    [(days(5, 6), 423, "days that are over"), (days(5, 5), 372, "changed"), (days(1, 2), 0, "No ")],
)
def test_what_cannot_be_paid(connection: Connection, period, seen, cause) -> None:
    with pytest.raises(Refusal, match=cause):
        rakeback.grant(connection, period, seen, ANN, ZONE, at(6, 14))


def test_a_new_zone_moves_no_rake_into_or_out_of_a_paid_day(connection: Connection) -> None:
    rakeback.grant(connection, days(5, 5), 373, ANN, ZONE, at(5, 16))
    day_books.catch_up(connection, "America/Denver", at(5, 17))
    rake(connection, ANN, 40, at(5, 18))
    day_books.start_again(connection)
    day_books.catch_up(connection, "America/Denver", at(5, 19))
    taken = takings.by_day(connection, RAKE, days(1, 9)).online
    assert taken == {date(2031, 1, 5): 2997, date(2031, 1, 6): 540}
    assert rakeback.preview(connection, days(6, 6), 9, 0).amount == 54


def test_an_erased_member_is_paid_nothing(connection: Connection) -> None:
    connection.execute(insert(erasures).values(member=ANN, at=at(6), by=BOB, finished=True))
    assert [share.member for share in rakeback.preview(connection, days(1, 9), 9, 0).shares] == [
        BOB
    ]
