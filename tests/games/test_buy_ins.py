import pytest

from floorman.money.transfers import PLAY
from tests.cardroom import BANKROLL, MINUTE, STAFF


@pytest.mark.parametrize(
    ("rules", "blinds", "least", "most"),
    [
        ("casino", (25, 50), 1250, 5000),
        ("casino", (100, 200), 5000, 20_000),
        ("casino", (2500, 5000), 125_000, 500_000),
        ("standard", (5, 10), 400, 1000),
        ("festival", (5, 10), 500, None),
    ],
)
def test_csh_2_buy_in_limits(club, rules, blinds, least, most):
    club.open(rules, small_blind=blinds[0], big_blind=blinds[1])
    club.fund(1, 1_000_000)
    assert club.you(1)["buy_in"] == {"least": least, "most": most}
    club.refused(1, "sit", amount=least - 1)
    if most:
        club.refused(1, "sit", amount=most + 1)
    club.sit(1, most or 1_000_000)


def test_hnd_17_a_buy_in_is_whole_chips(club):
    club.open(unit=5)
    club.fund(1)
    assert "steps of 5" in club.refused(1, "sit", amount=503).reason


def test_mem_2_stakes_come_from_the_account_and_go_back_to_it(club):
    club.open()
    club.start(1, 2)
    assert club.balance(1) == BANKROLL - 1000
    club.do(1, "leave")
    club.finish()
    assert club.balance(1) == BANKROLL - 5


def test_mem_3_money_buys_no_play_chips(club):
    club.open(book=PLAY)
    club.fund(1)
    assert club.refused(1, "sit", amount=1000).code == "funds"


def test_csh_3_chips_bought_during_a_hand_play_from_the_next(club):
    club.open()
    club.start(1, 2, stacks={1: 500})
    club.top_up(1, 300)
    assert club.you(1)["options"]["max_raise_to"] == 500
    assert club.you(1)["arriving"] == 300
    club.finish()
    assert club.seat(1).stack == 795


def test_a_top_up_that_a_win_leaves_no_room_for_goes_back(club):
    club.open()
    club.start(1, 2, stacks={1: 500})
    club.top_up(1, 500)
    club.act(20, "fold")
    club.finish()
    assert (club.seat(1).stack, club.balance(1)) == (1000, BANKROLL - 990)


def test_a_double_click_buys_once(club):
    club.open()
    club.sit(1, 500)
    clicks = [club.begin(1, "top_up", amount=200, buy_ins=1) for _ in range(2)]
    club.commit()
    assert [answer and answer.code for [answer] in clicks] == [None, "stale"]
    assert (club.seat(1).stack, club.balance(1)) == (700, BANKROLL - 700)


def bust(club, loser=1, winner=2):
    club.rig({loser: "7c2d", winner: "AsAd"}, "Ah Kd 9s 4c 3h")
    club.act(club.you(club.to_act())["options"]["max_raise_to"], "call")
    club.finish()


@pytest.mark.parametrize("rules", ["standard", "casino", "online", "home"])
def test_csh_10_no_short_buy_outside_festival(club, rules):
    club.open(rules)
    club.start(1, 2)
    bust(club)
    assert club.you(1)["buy_in"]["least"] == club.game.terms.min_buy_in


def test_csh_10_a_seated_player_buys_short_once(club):
    club.open("festival", {"cash.run_twice": False})
    club.start(1, 2)
    bust(club)
    club.refused(1, "top_up", amount=249, buy_ins=1)
    club.top_up(1, 250)
    club.deal()
    bust(club)
    assert club.you(1)["buy_in"]["least"] == 500


def test_csh_11_when_the_stakes_rise_stacks_stay_and_later_buy_ins_follow(club):
    club.open()
    club.start(1, 2, stacks={1: 400})
    club.do(STAFF, "change", changes={"small_blind": 10, "big_blind": 20})
    assert club.you(1)["options"]["call"] == 5
    club.deal()
    assert (club.dealt_in(), club.hand.pot) == ([1, 2], 30)
    assert club.you(3)["buy_in"] == {"least": 800, "most": 2000}


@pytest.mark.parametrize(("rules", "minutes"), [("standard", 120), ("festival", 180)])
def test_csh_14_returning_in_time_takes_the_old_stack(club, rules, minutes):
    club.open(rules)
    club.start(1, 2)
    club.finish()
    club.do(2, "leave")
    club.wait(minutes * MINUTE - 1)
    club.restart()
    assert "1,005" in club.refused(2, "sit", amount=1000).reason
    assert club.you(2)["buy_in"]["most"] in (1005, None)
    club.wait(1)
    club.sit(2, 500)


def test_automatic_top_up_refills_before_the_next_hand(club):
    club.open()
    club.start(1, 2)
    club.do(1, "prefer", top_up_to=1000)
    club.deal()
    assert sorted(club.hand.setup.stacks) == [1000, 1005]
    assert club.balance(1) == BANKROLL - 1005


def test_automatic_top_up_never_overdraws(club):
    club.open()
    club.fund(1, 1000)
    club.start(1, 2)
    club.do(1, "prefer", top_up_to=1000)
    club.deal()
    assert (club.seat(1).stack, club.balance(1)) == (995, 0)
