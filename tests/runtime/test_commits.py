import pytest

from floorman.games.cash import decide
from floorman.games.commands import Act
from floorman.store.batch import RECEIPT_LIFE_MS
from floorman.views import wire
from floorman.views.narrator import Narrator
from tests.cardroom import BANKROLL, STAFF


def begin_call(club, **fields):
    return club.begin(club.to_act(), "act", hand=1, turn=club.hand.turn, action="call", **fields)


def test_nobody_is_told_before_the_commit_and_many_commands_share_one(club):
    club.open()
    club.start(1, 2, 3)
    seen = len(club.screen(3).texts)
    answers = [begin_call(club), begin_call(club)]
    batch = club.room.take_batch()
    held = club.store.commit(batch)
    assert (answers, len(club.screen(3).texts), len(batch.entries)) == ([[], []], seen, 2)
    club.room.committed(held)
    assert (answers, len(club.screen(3).texts)) == ([[None], [None]], seen + 2)


def test_a_refusal_that_rests_on_unstored_events_waits_for_them_too(club):
    club.open()
    club.start(1, 2, 3)
    begin_call(club, id="once")
    again = club.begin(1, "act", id="once", hand=1, turn=1, action="call")
    assert again == []
    club.commit()
    assert again[0].code == "repeated"


def test_a_failed_commit_takes_the_game_back_to_what_is_stored(club):
    club.open()
    club.start(1, 2, 3)
    first = begin_call(club, id="retry")
    club.room.take_batch()
    second = begin_call(club)
    club.room.failed()
    assert [first[0].code, second[0].code] == ["unavailable"] * 2
    assert club.begin(1, "leave")[0].code == "unavailable"
    club.room.recover()
    club.commit()
    assert club.screen(2).messages == [wire.Resync()]
    assert club.to_act() == 1
    club.do(1, "act", id="retry", hand=1, turn=1, action="call")


def test_a_receipt_outlives_a_restart_and_then_expires(club):
    club.open()
    club.sit(1)
    club.do(1, "sit_out", id="same")
    club.do(1, "sit_in")
    club.restart()
    assert club.refused(1, "sit_out", id="same").code == "repeated"
    club.wait(RECEIPT_LIFE_MS + 1)
    club.do(1, "prefer", entry="post")
    assert len(club.store.receipts(since=0)) == 1


def test_one_member_cannot_use_up_another_members_id(club):
    club.open()
    club.sit(1)
    club.sit(2)
    for member in 1, 2:
        club.do(member, "sit_out", id="same")
    assert club.table.ready() == []


def test_two_tables_racing_for_one_balance_spend_it_once(club):
    games = [club.open(), club.open()]
    club.fund(1, 1500)
    club.fund(2)
    answers = [club.begin(1, "sit", game=game, amount=1000) for game in games]
    answers.append(club.begin(2, "sit", amount=1000))
    club.commit()
    assert [answer and answer.code for [answer] in answers] == [None, "funds", None]
    assert club.balance(1) == 500


def test_two_members_racing_for_one_seat_get_it_once(club):
    club.open()
    club.fund(1)
    club.fund(2)
    answers = [club.begin(member, "sit", amount=1000, seat=4) for member in (1, 2)]
    club.commit()
    assert [answer and answer.code for [answer] in answers] == [None, "stale"]
    assert club.balance(2) == BANKROLL


def test_a_hold_orphaned_by_a_crash_is_released(club):
    club.open()
    club.fund(1)
    club.begin(1, "sit", amount=1000)
    club.store.commit(club.room.take_batch())
    assert club.balance(1) == BANKROLL - 1000
    club.restart()
    assert (club.balance(1), club.members()) == (BANKROLL, [])


@pytest.fixture
def frozen(club, monkeypatch, caplog):
    """A raise at table 1 that broke off half-way, in a game with a second table."""
    club.open(seats=3, max_tables=2)
    club.start(1, 2, 3)
    club.act(40)
    real = decide._FOR_TABLE[Act]

    def breaks(*arguments):
        real(*arguments)
        raise RuntimeError("planted")

    with monkeypatch.context() as patch:
        patch.setitem(decide._FOR_TABLE, Act, breaks)
        answers = club.begin(2, "act", hand=1, turn=2, action="raise", to=200)
        club.commit()
    assert answers[0].code == "unavailable"
    assert "planted" in caplog.text
    return club


def test_an_exception_freezes_its_own_table_alone_with_nothing_changed(frozen):
    club = frozen
    assert club.screen(3).latest["table"]["status"] == "frozen"
    assert (club.to_act(), club.hand.pot) == (2, 55)
    assert club.refused(2, "act", hand=1, turn=2, action="fold").code == "unavailable"
    club.sit(4, seat=0, at=2)
    club.sit(5, seat=1, at=2)
    assert "big_blind" in club.deal(at=2)


def test_the_floor_voids_the_hand_of_a_frozen_table_and_play_goes_on(frozen):
    club = frozen
    club.restart()
    club.do(STAFF, "void_hand", hand=1)
    assert [club.seat(member).stack for member in (1, 2, 3)] == [1000] * 3
    assert club.deal() == "button 2, small_blind 3, big_blind 1"


def test_a_view_that_cannot_be_made_costs_no_reply_and_no_letter(club, monkeypatch, caplog):
    club.open()
    other = club.open()
    club.sit(1)

    def unreadable(*_):
        raise OSError("the names cannot be read")

    with monkeypatch.context() as patch:
        patch.setattr(Narrator, "tell", unreadable)
        club.do(STAFF, "close_game", move_to=other)
    assert club.room.games[other].tables[1].chips() == 1000
    assert wire.Resync() in club.screen(1).messages
    assert "the names cannot be read" in caplog.text
    caplog.clear()
