import pytest

from floorman.store.seal import Seal
from floorman.store.sql import SqlStore
from tests.cardroom import MINUTE, SECOND


def mid_hand(club, rules="standard"):
    club.open(rules)
    club.start(1, 2, 3)
    club.deal()
    club.act(30, "call", "call", 50)


def as_seen(club, member):
    seen = club.screen(member).latest
    seen["table"]["hand"].pop("clock", None)
    return seen["table"], seen["you"]


@pytest.mark.parametrize("rules", ["standard", "online", "festival", "home"])
def test_flt_8_outside_casino_a_hand_resumes_with_a_fresh_clock(club, rules):
    mid_hand(club, rules)
    club.wait(20 * SECOND)
    before, deck = [as_seen(club, member) for member in (1, 2, 3)], club.hand.deck
    club.now += 90 * MINUTE
    club.restart()
    assert [as_seen(club, member) for member in (1, 2, 3)] == before
    assert (club.hand.deck, club.table.clock.ends_at) == (deck, club.now + 30 * SECOND)


def test_downtime_costs_no_time_bank(club):
    mid_hand(club)
    club.wait(50 * SECOND)
    club.restart()
    assert club.you(club.to_act())["bank_ms"] == 30 * SECOND


def test_flt_8_in_casino_the_hand_is_void_and_every_stake_goes_back(club):
    mid_hand(club, "casino")
    club.restart()
    assert [club.seat(member).stack for member in (1, 2, 3)] == [1000, 995, 1005]
    assert club.screen(1).lines[-1] == {"kind": "void"}


def test_flt_8_a_hand_that_was_over_stands(club):
    mid_hand(club, "casino")
    club.play_out()
    club.restart()
    assert club.seat(3).stack == 1005 + 60 - 4


def test_a_hand_whose_key_is_lost_is_void(club):
    mid_hand(club)
    club.store = SqlStore(club.folder.database, Seal(bytes(range(64))))
    club.restart()
    assert club.you(1)["cards"] == ["??", "??"]
    assert [club.seat(member).stack for member in (1, 2, 3)] == [1000, 995, 1005]
    club.deal()
    assert "??" not in club.you(1)["cards"]


@pytest.mark.parametrize("damage", ["DELETE FROM snapshots", "UPDATE snapshots SET body = x'01ff'"])
def test_snapshots_are_disposable(club, damage):
    mid_hand(club)
    before = as_seen(club, 2)
    with club.folder.database.write() as connection:
        assert connection.exec_driver_sql(damage).rowcount == 1
    club.restart()
    assert as_seen(club, 2) == before


def test_a_finished_hand_folds_into_one_record(club):
    mid_hand(club)
    club.finish()
    with club.folder.database.read() as connection:
        assert connection.exec_driver_sql("SELECT hand FROM records").all() == [(1,), (2,)]
        assert connection.exec_driver_sql("SELECT * FROM entries WHERE table_no").all() == []
