import pytest

from tests.cardroom import STAFF

DEAD_BUTTON = {"cash.button": "dead"}


def test_csh_1_the_button_moves_one_player_left(club):
    club.open()
    assert club.start(1, 2, 4, 7) == "button 1, small_blind 2, big_blind 4"
    assert club.deal() == "button 2, small_blind 4, big_blind 7"
    assert club.deal() == "button 4, small_blind 7, big_blind 1"
    assert club.deal() == "button 7, small_blind 1, big_blind 2"


def test_csh_1_nobody_skips_a_blind_when_the_small_blind_leaves(club):
    club.open()
    club.start(1, 2, 3, 4, 5, 6, 7)
    club.do(2, "leave")
    assert club.deal() == "button 3, small_blind 3, big_blind 4, big_blind 5"
    assert club.to_act() == 6
    assert club.deal() == "button 4, small_blind 4, small_blind 5, big_blind 6"
    assert club.deal() == "button 5, small_blind 6, big_blind 7"


def test_csh_1_nobody_skips_a_blind_when_the_big_blind_leaves(club):
    club.open()
    club.start(1, 2, 3, 4, 5, 6)
    club.do(3, "leave")
    assert club.deal() == "button 2, big_blind 4, big_blind 5"
    assert club.deal() == "button 4, small_blind 4, small_blind 5, big_blind 6"


def test_a_dead_button_and_a_dead_small_blind_fall_on_empty_seats(club):
    club.open(settings=DEAD_BUTTON)
    club.start(1, 2, 3, 4, 5)
    club.do(3, "leave")
    assert club.deal() == "button 2, big_blind 4"
    assert club.deal() == "button -, small_blind 4, big_blind 5"
    assert club.deal() == "button 4, small_blind 5, big_blind 1"


def test_hnd_5_heads_up_the_button_has_the_small_blind_and_acts_first(club):
    club.open()
    assert club.start(1, 2) == "button 1, small_blind 1, big_blind 2"
    assert club.to_act() == 1
    club.act("call", "check")
    assert club.to_act() == 2
    assert club.deal() == "button 2, small_blind 2, big_blind 1"


@pytest.mark.parametrize("settings", [{}, DEAD_BUTTON])
@pytest.mark.parametrize(
    ("leaver", "next_hand"),
    [
        (1, "button 3, small_blind 3, big_blind 2"),
        (2, "button 3, small_blind 3, big_blind 1"),
        (3, "button 2, small_blind 2, big_blind 1"),
    ],
)
def test_hnd_5_going_heads_up_nobody_has_the_big_blind_twice(club, settings, leaver, next_hand):
    club.open(settings=settings)
    club.start(1, 2, 3)
    club.do(leaver, "leave")
    assert club.deal() == next_hand


def test_a_third_player_joins_heads_up_in_the_big_blind(club):
    club.open()
    club.start(1, 2)
    club.sit(3)
    assert club.deal() == "button 1, small_blind 2, big_blind 3"
    assert club.deal() == "button 2, small_blind 3, big_blind 1"


def test_csh_23_hnd_21_a_new_game_draws_for_the_button_by_rank_then_suit(club):
    club.open()
    for _ in range(8):
        for member in range(1, 10):
            club.sit(member, club.you(member)["buy_in"]["least"])
        club.deal()
        draw = [line for line in club.screen(1).lines if line["kind"] == "button_draw"][-9:]
        order = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
        assert (
            club.table.button == max(draw, key=lambda line: order.index(line["cards"][0]))["seat"]
        )
        for member in range(1, 10):
            club.do(member, "leave")
        club.finish()


def test_csh_4_a_newcomer_waits_for_the_big_blind(club):
    club.open()
    club.start(1, 2, 3, 4)
    club.sit(5)
    club.deal()
    assert club.dealt_in() == [1, 2, 3, 4]
    assert club.you(5)["owes"] == "new"
    assert club.deal() == "button 3, small_blind 4, big_blind 5"


def test_csh_4_a_newcomer_posts_a_live_big_blind(club):
    club.open()
    club.start(1, 2, 3, 4)
    club.sit(5)
    club.do(5, "prefer", entry="post")
    assert club.deal() == "button 2, small_blind 3, big_blind 4, post 5"
    assert club.you(5)["options"] == {"call": 0, "min_raise_to": 20, "max_raise_to": 1000}


def test_csh_4_nobody_posts_in_between_the_button_and_the_blinds(club):
    club.open()
    club.start(1, 2, 4, 5)
    club.sit(3)
    club.do(3, "prefer", entry="post")
    assert club.deal() == "button 2, small_blind 4, big_blind 5"
    assert club.deal() == "button 4, small_blind 5, big_blind 1, post 3"


@pytest.mark.parametrize(("rules", "owes"), [("standard", "new"), ("festival", "both")])
def test_csh_4_in_festival_a_newcomer_who_lets_the_blind_pass_has_missed_it(club, rules, owes):
    club.open(rules)
    club.start(1, 2, 3)
    club.sit(4)
    club.do(4, "sit_out")
    club.deal()
    assert club.you(4)["owes"] == owes


def miss_both_blinds(club, rules="standard"):
    """Member 4 sits out as the blinds pass, and comes back once the button has too."""
    club.open(rules)
    club.start(1, 2, 3, 4, 5, 6)
    club.do(4, "sit_out")
    club.deal()
    club.deal()
    club.do(4, "sit_in")


@pytest.mark.parametrize(
    ("rules", "posts"),
    [
        ("standard", "post 4, dead 4"),
        ("online", "post 4, dead 4"),
        ("festival", "post 4, dead 4"),
        ("home", "post 4, dead 4"),
        ("casino", "post 4"),
    ],
)
def test_csh_5_missed_blinds_are_posted_as_the_preset_says(club, rules, posts):
    miss_both_blinds(club, rules)
    club.do(4, "prefer", entry="post")
    assert club.deal() == f"button 5, small_blind 6, big_blind 1, {posts}"
    assert club.hand.bets[club.table.deal.members.index(4)] == 10


def test_csh_5_waiting_for_the_big_blind_clears_the_debt(club):
    miss_both_blinds(club)
    assert [4 in (club.deal() and club.dealt_in()) for _ in range(3)] == [False] * 3
    assert club.deal() == "button 2, small_blind 3, big_blind 4"


@pytest.mark.parametrize("rules", ["standard", "casino"])
def test_csh_5_one_who_missed_only_the_small_blind_posts_it_dead(club, rules):
    club.open(rules, DEAD_BUTTON)
    club.start(1, 2, 3, 4, 5)
    club.do(3, "sit_out")
    club.deal()
    club.deal()
    club.do(3, "sit_in")
    assert club.deal() == "button 4, small_blind 5, big_blind 1, dead 3"


def test_csh_5_missing_the_blinds_in_the_first_orbit_counts(club):
    club.open()
    club.sit(4)
    club.do(4, "sit_out")
    club.start(1, 2, 3)
    club.deal()
    assert club.you(4)["owes"] == "both"


def test_csh_5_coming_back_on_a_straddle_excuses_the_small_blind(club):
    miss_both_blinds(club, "festival")
    club.do(4, "prefer", straddle=True)
    club.deal()
    club.deal()
    assert club.deal() == "button 1, small_blind 2, big_blind 3, straddle 4"


@pytest.mark.parametrize("settings", [{}, DEAD_BUTTON])
def test_csh_6_buying_the_button(club, settings):
    club.open("festival", settings)
    club.start(1, 2, 4, 5)
    club.sit(3)
    club.do(3, "prefer", entry="buy_button")
    assert club.deal() == "button 2, big_blind 3, dead 3"
    assert (club.hand.pot, club.hand.bet, club.to_act()) == (15, 10, 4)
    assert club.deal() == "button 3, small_blind 4, big_blind 5"


@pytest.mark.parametrize("stays", [2, 4])
def test_csh_6_hnd_5_the_buyer_has_the_button_though_the_game_falls_to_heads_up(club, stays):
    club.open("festival")
    club.start(1, 2, 4, 5)
    club.sit(3)
    club.do(3, "prefer", entry="buy_button")
    club.deal()
    for member in {1, 2, 4, 5} - {stays}:
        club.do(member, "leave")
    assert club.deal() == f"button 3, small_blind 3, big_blind {stays}"


def test_csh_7_only_the_seat_after_the_big_blind_straddles(club):
    club.open("festival")
    club.start(1, 2, 3, 4, 5, 6)
    for member in 5, 6:
        club.do(member, "prefer", straddle=True)
    assert club.deal() == "button 2, small_blind 3, big_blind 4, straddle 5"
    assert club.you(6)["options"] == {"call": 20, "min_raise_to": 40, "max_raise_to": 1000}
    club.act("call", "fold", "fold", "fold", "fold")
    assert club.you(5)["options"]["call"] == 0


@pytest.mark.parametrize("choice", [{"straddle": True}, {"chop": True}, {"entry": "buy_button"}])
def test_csh_6_csh_7_csh_9_are_off_in_standard(club, choice):
    club.open()
    club.sit(1)
    assert "not allowed" in club.refused(1, "prefer", **choice).reason


def test_csh_26_a_penalised_player_gets_no_blind_back_and_owes_those_missed(club):
    club.open()
    club.start(1, 2, 3, 4, 5)
    club.do(STAFF, "penalise", member=4, hands=2)
    club.do(4, "prefer", entry="post")
    for _ in range(2):
        club.deal()
        assert 4 not in club.dealt_in()
    assert club.deal() == "button 5, small_blind 1, big_blind 2, post 4, dead 4"


def test_a_bomb_pot_starts_on_the_flop_and_leaves_the_blinds_where_they_were(club):
    club.open("home", host=1)
    club.start(1, 2, 3)
    club.do(1, "bomb_pot")
    assert club.deal() == "button 1, ante 2, ante 3, ante 1"
    assert (club.hand.pot, len(club.hand.boards[0]), club.to_act()) == (60, 3, 2)
    assert club.deal() == "button 2, small_blind 3, big_blind 1"


def test_a_bomb_pot_every_third_hand(club):
    club.open(settings={"cash.bomb_pot_every": 3})
    hands = [club.start(1, 2, 3)] + [club.deal() for _ in range(6)]
    assert [number for number, hand in enumerate(hands, 1) if "ante" in hand] == [3, 6]


def test_csh_1_the_button_goes_round_when_every_hand_is_a_bomb_pot(club):
    club.open()
    club.start(1, 2, 3, 4)
    club.do(4, "sit_out")
    club.deal()
    club.do(STAFF, "change", changes={"bomb_pot_every": 1})
    club.do(4, "sit_in")
    assert [club.deal().split(",")[0] for _ in range(3)] == ["button 3", "button 4", "button 1"]
    club.do(STAFF, "change", changes={"bomb_pot_every": 0})
    assert club.deal() == "button 2, small_blind 3, big_blind 4"


def test_hnd_3_when_both_blinds_leave_the_button_waits_and_one_player_posts(club):
    club.open()
    club.start(1, 2, 3, 4, 5, 6, 7)
    club.do(2, "leave")
    club.do(3, "leave")
    assert club.deal() == "button 1, big_blind 4"
    assert club.deal() == "button 4, small_blind 4, big_blind 5, big_blind 6"
