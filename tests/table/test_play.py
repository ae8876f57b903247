import pytest

from floorman.money.transfers import PLAY, RAKE, tab_of
from tests.cardroom import SECOND


def time_taken(club, member):
    started = club.now
    while club.to_act() == member:
        club.run_clock()
    return (club.now - started) // SECOND


def test_a_player_who_runs_out_of_time_and_bank_folds_and_sits_out(club):
    club.open()
    club.start(1, 2, 3)
    assert time_taken(club, 1) == 30 + 30
    assert [line["kind"] for line in club.screen(2).latest["lines"]] == ["timeout", "fold"]
    club.deal()
    assert club.dealt_in() == [2, 3]


def test_the_bank_is_charged_only_what_was_used(club):
    club.open()
    club.start(1, 2, 3)
    club.wait(42 * SECOND)
    club.act("call")
    assert club.you(1)["bank_ms"] == 18 * SECOND


@pytest.mark.parametrize(
    ("rules", "seconds"), [("standard", 60), ("online", 60), ("home", 60), ("casino", 30)]
)
def test_flt_1_a_disconnected_player_gets_extra_time_then_checks_if_free(club, rules, seconds):
    club.open(rules, {"clock.time_bank_seconds": 0})
    club.start(1, 2, 3)
    club.hang_up(3)
    club.act("call", "call")
    assert time_taken(club, 3) == seconds
    assert len(club.hand.live) == 3
    club.act(10)
    club.run_clock()
    assert len(club.hand.live) == 2


def test_a_player_who_comes_back_after_a_time_out_has_a_whole_turn_again(club):
    club.open()
    club.start(1, 2, 3)
    club.hang_up(3)
    club.act("call", "call")
    time_taken(club, 3)
    club.act(10)
    assert club.screen(3).latest["table"]["hand"]["clock"]["ends_at"] <= club.now + 30 * SECOND
    assert club.table.clock.ends_at == club.now + 30 * SECOND
    club.act("call")
    assert "sitting_out" not in club.you(3)


def test_a_player_who_leaves_on_their_turn_neither_stalls_nor_takes_chips_from_the_pot(club):
    club.open()
    club.start(1, 2, 3)
    club.act(100, "fold", 300)
    club.do(1, "leave")
    club.finish()
    assert club.members() == [2, 3]
    assert club.seat(3).stack == 1105


def test_check_never_turns_into_call_nor_a_stale_click_into_anything(club):
    club.open()
    club.start(1, 2, 3)
    club.act(30)
    turn = club.hand.turn
    assert club.refused(2, "act", hand=1, turn=turn, action="check").code == "illegal"
    assert club.refused(2, "act", hand=1, turn=turn - 1, action="call").code == "stale"
    assert club.refused(2, "act", hand=2, turn=turn, action="call").code == "stale"
    assert "not your turn" in club.refused(3, "act", hand=1, turn=turn, action="fold").reason
    assert "no seat" in club.refused(8, "act", hand=1, turn=turn, action="fold").reason
    assert "50" in club.refused(2, "act", hand=1, turn=turn, action="raise", to=49).reason


def three_way_all_in(club):
    """The short stack wins the first board, and member 3 the second."""
    club.open("festival")
    club.start(1, 2, 3, stacks={1: 500})
    club.rig({1: "AsAd", 2: "KsKd", 3: "QsQd"}, "2c7h9h Qc3d8c 4c 5h Jd Th")
    club.act(500, 1000, "call")


def stacks(club):
    return [club.seat(member).stack for member in club.members()]


@pytest.mark.parametrize(
    ("agreeing", "after"),
    [([1, 2, 3], [750, 500, 1250]), ([2, 3], [1500, 500, 500])],
)
def test_csh_8_each_pot_is_run_twice_only_if_all_in_it_agree(club, agreeing, after):
    three_way_all_in(club)
    for member in 1, 2, 3:
        assert club.you(member)["asked_to_run_twice"]
        club.do(member, "run_twice", hand=1, agree=member in agreeing)
    club.play_out()
    assert stacks(club) == after


def test_csh_8_silence_is_a_no(club):
    three_way_all_in(club)
    club.do(1, "run_twice", hand=1, agree=True)
    club.do(2, "run_twice", hand=1, agree=True)
    club.play_out()
    assert len(club.hand.boards) == 1


def test_csh_9_the_blinds_chop_when_both_want_to(club):
    club.open("festival")
    club.start(1, 2, 3)
    club.do(2, "prefer", chop=True)
    club.do(3, "prefer", chop=True)
    club.act("fold")
    assert club.hand.over
    assert stacks(club) == [1000] * 3
    club.deal()
    club.act("fold")
    assert club.to_act() == 3


def test_hnd_19_one_card_is_shown_to_the_whole_table_after_the_hand(club):
    club.open()
    club.start(1, 2)
    card = club.you(2)["cards"][1]
    assert "HND-19" in club.refused(2, "show", hand=1, cards=[card]).reason
    club.act("fold")
    club.refused(2, "show", hand=1, cards=club.you(1)["cards"][:1])
    club.do(2, "show", hand=1, cards=[card])
    for viewer in 1, 8:
        assert club.screen(viewer).latest["table"]["seats"][1]["cards"] == ["??", card]


def test_hnd_19_in_home_a_live_hand_is_shown_at_any_time(club):
    club.open("home", host=1)
    club.start(1, 2)
    club.do(2, "show", hand=1, cards=club.you(2)["cards"])
    assert club.screen(1).latest["table"]["seats"][1]["cards"] == club.you(2)["cards"]


@pytest.mark.parametrize("allowed", [True, False])
def test_hnd_20_the_rabbit_is_hunted_only_where_allowed(club, allowed):
    club.open(settings={"hand.rabbit_hunting": allowed})
    club.start(1, 2)
    club.rig({}, "2c 3c 4c 5c 6c")
    club.act("call", "check")
    club.refused(1, "rabbit", hand=1)
    club.act("fold")
    if allowed:
        club.do(1, "rabbit", hand=1)
    else:
        club.refused(1, "rabbit", hand=1)
    shown = club.screen(2).latest["table"]["hand"].get("rabbit")
    assert shown == (["5c", "6c"] if allowed else None)


def raked_hand(club):
    """2,000 on the flop, and a bet of 1,500 that is not called."""
    for member in 1, 2:
        club.sit(member, 5000)
    if club.table.paused:
        club.do(1, "pause", paused=False)
    club.deal()
    club.act(1000, "call", 1500, "fold")


def test_csh_24_rake_reaches_the_house_and_is_attributed(club):
    club.open("casino", small_blind=25, big_blind=50, decimals=2)
    raked_hand(club)
    assert sorted(stacks(club)) == [4000, 5900]
    assert club.balance(RAKE) == 100
    club.deal()
    club.finish()
    assert club.balance(RAKE) == 100
    with club.folder.database.read() as connection:
        shares = "SELECT member, SUM(rake) FROM hand_players GROUP BY member"
        assert connection.exec_driver_sql(shares).all() == [(1, 50), (2, 50)]


def test_csh_24_the_cap_is_in_the_major_unit(club):
    club.open("casino", {"rake.cap": "0.75"}, small_blind=25, big_blind=50, decimals=2)
    raked_hand(club)
    assert club.balance(RAKE) == 75


def test_csh_24_only_real_money_is_raked(club):
    club.open("casino", host=1, small_blind=25, big_blind=50)
    raked_hand(club)
    assert sum(stacks(club)) == 10_000
    assert club.balance(RAKE, tab_of(1)) == club.balance(RAKE, PLAY) == 0


def test_csh_9_the_blinds_may_agree_after_the_others_have_folded(club):
    club.open("festival")
    club.start(1, 2, 3)
    club.act("fold")
    club.do(3, "prefer", chop=True)
    assert not club.hand.over
    club.do(2, "prefer", chop=True)
    assert (club.hand.over, club.hand.stacks) == (True, [1000] * 3)
