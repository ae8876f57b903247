import pytest

from floorman.hand import betting, dealer
from floorman.hand.events import Called, Posted, TurnGiven
from floorman.hand.setup import Post
from floorman.refusal import Refusal
from tests.hand.dealing import (
    antes_of,
    check_down,
    deal,
    deal_after,
    events,
    offered,
    on_the_flop,
    play,
)

DEEP = 10_000


def turns(hand):
    return [turn.player for turn in events(hand, TurnGiven)]


def test_hnd_2_two_cards_each_then_flop_turn_and_river():
    hand = deal([DEEP] * 3)
    assert [len(hole) for hole in hand.holes] == [2, 2, 2]
    assert [len(check_down(hand, street).boards[0]) for street in range(4)] == [0, 3, 4, 5]
    assert not hand.over
    assert play(hand, "check check check").over


def test_hnd_3_blinds_are_live_and_antes_are_dead():
    hand = deal([DEEP] * 3, posts=antes_of(3, 10))
    assert (hand.pot, offered(hand)[0]) == (180, 100)
    assert offered(play(hand, "call"))[0] == 50


def test_hnd_4_the_seat_after_the_big_blind_opens_in_whatever_order_the_blinds_are_listed():
    assert deal_after([Post(0, "big_blind", 100), Post(2, "small_blind", 50)]).to_act == 1


def test_hnd_3_the_big_blind_keeps_the_option_after_calls():
    hand = play(deal([DEEP] * 3), "call call")
    assert (hand.to_act, offered(hand)) == (1, (0, 200, DEEP))


def test_hnd_3_a_post_is_live_and_does_not_change_who_starts():
    hand = deal([DEEP] * 4, posts=[Post(3, "post", 100), Post(3, "dead", 50)])
    assert (hand.to_act, hand.pot) == (2, 300)
    assert offered(play(hand, "call")) == (0, 200, DEEP - 50)


def test_hnd_3_a_short_stack_pays_the_big_blind_before_its_ante():
    hand = deal([DEEP, 130, DEEP], posts=[Post(1, "big_blind_ante", 100)])
    assert events(hand, Posted)[1:] == [
        Posted(1, "big_blind", 100),
        Posted(1, "big_blind_ante", 30),
    ]


def test_hnd_3_a_short_big_blind_does_not_lower_the_price():
    assert offered(deal([DEEP, 30, DEEP])) == (100, 200, DEEP)


def test_hnd_3_heads_up_a_short_big_blind_is_called_for_what_it_is():
    assert offered(deal([70, DEEP])) == (20, None, None)
    assert deal([30, DEEP], "AsAd 7c2d Kh9s4c3dJh").stacks == [60, DEEP - 30]


def test_hnd_4_the_order_of_play():
    hand = play(deal([DEEP] * 4), "call call fold check  check check check")
    assert turns(hand) == [2, 3, 0, 1, 1, 2, 3, 1]


def test_hnd_5_heads_up_the_button_is_first_before_the_flop_and_last_after():
    hand = deal([DEEP] * 2)
    assert hand.bets == [100, 50]
    assert turns(play(hand, "call check check")) == [1, 0, 0, 1]


@pytest.mark.parametrize(("sets_least_raise", "least"), [(True, 400), (False, 300)])
def test_csh_7_a_straddle_is_live_and_acts_last(sets_least_raise, least):
    straddle = [Post(2, "straddle", 200)]
    hand = deal([DEEP] * 4, posts=straddle, straddle_sets_least_raise=sets_least_raise)
    assert (hand.to_act, offered(hand)) == (3, (200, least, DEEP))
    play(hand, "call call call")
    assert (hand.to_act, offered(hand)) == (2, (0, least, DEEP))


def test_hnd_12_a_raise_is_at_least_the_last_raise():
    hand = play(deal([DEEP] * 3), "350")
    with pytest.raises(Refusal, match="least raise is to 600"):
        betting.raise_to(hand, 599)
    assert offered(play(hand, "600"))[1] == 850


def test_hnd_12_the_least_raise_comes_from_the_last_full_raise():
    hand = play(on_the_flop([DEEP, 450, DEEP]), "400 450")
    assert offered(hand) == (450, 850, DEEP)


def test_hnd_12_check_raising_is_allowed():
    assert offered(play(on_the_flop([DEEP] * 2), "check 100")) == (100, 200, DEEP)


def test_hnd_12_a_raise_may_stop_at_what_can_be_called():
    hand = play(on_the_flop([750, DEEP]), "600")
    assert offered(hand) == (600, 750, DEEP)
    assert offered(play(hand, "750")) == (150, None, None)


def test_hnd_12_there_is_no_raising_a_lone_all_in():
    assert offered(play(on_the_flop([600, DEEP]), "600")) == (600, None, None)


def test_hnd_13_a_short_all_in_does_not_reopen_the_betting():
    hand = play(on_the_flop([DEEP, DEEP, 150, DEEP]), "100 call 150")
    assert offered(hand) == (150, 250, DEEP)
    play(hand, "call")
    for player in 0, 1:
        assert (hand.street, hand.to_act, offered(hand)) == (1, player, (50, None, None))
        with pytest.raises(Refusal, match="HND-13"):
            betting.raise_to(hand, 1000)
        play(hand, "call")
    assert hand.street == 2


def test_hnd_13_short_all_ins_that_add_up_to_a_raise_reopen_it():
    hand = play(on_the_flop([DEEP, DEEP, 150, 200, DEEP]), "100 call 150 200 call")
    assert offered(hand) == (100, 300, DEEP)
    assert offered(play(hand, "call")) == (100, 300, DEEP)


def test_hnd_13_it_is_reopened_only_for_those_who_face_a_full_raise():
    hand = play(on_the_flop([DEEP, 150, DEEP, 200]), "100 150 call 200 call")
    assert (hand.to_act, offered(hand)) == (2, (50, None, None))


def test_hnd_13_an_all_in_below_the_least_bet_does_not_reopen_it_for_a_checker():
    hand = play(on_the_flop([DEEP, 40, DEEP]), "check 40")
    assert offered(hand) == (40, 140, DEEP)
    assert offered(play(hand, "call")) == (40, None, None)


def test_hnd_13_the_big_blind_has_not_acted_and_may_raise_a_short_all_in():
    assert offered(play(deal([DEEP, DEEP, 150]), "150 call")) == (50, 250, DEEP)


def test_hnd_14_no_limit_runs_from_a_big_blind_to_the_stack_with_no_cap():
    hand = on_the_flop([DEEP] * 2)
    assert offered(hand) == (0, 100, DEEP)
    play(hand, " ".join(str(to) for to in range(100, 2100, 100)))
    assert offered(hand) == (100, 2100, DEEP)


@pytest.mark.parametrize(("players", "third"), [(5, 2050), (4, 2025)])
def test_hnd_15_pot_limit_counts_the_call_first(players, third):
    hand = deal([DEEP] * players, blinds=(25, 50), limit="pot_limit")
    assert offered(hand) == (50, 100, 175)
    assert offered(play(hand, "175"))[2] == 600
    assert offered(play(hand, "600"))[2] == third
    with pytest.raises(Refusal, match=f"largest raise is to {third}"):
        betting.raise_to(hand, third + 1)


def test_hnd_15_the_first_bet_is_at_most_the_pot():
    assert offered(on_the_flop([DEEP] * 3, limit="pot_limit")) == (0, 100, 300)


def test_hnd_16_the_bet_doubles_on_the_turn():
    hand = deal([DEEP] * 3, blinds=(5, 10), limit="fixed_limit")
    bets = [offered(check_down(hand, street))[1:] for street in range(4)]
    assert bets == [(20, 20), (10, 10), (20, 20), (20, 20)]


def test_hnd_16_a_bet_and_three_raises_cap_a_round():
    hand = play(deal([DEEP] * 3, blinds=(5, 10), limit="fixed_limit"), "20 30 40")
    assert offered(hand) == (20, None, None)
    assert offered(play(hand, "call call  10 20 30 40")) == (20, None, None)


def test_hnd_16_the_cap_is_a_setting():
    hand = play(deal([DEEP] * 3, blinds=(5, 10), limit="fixed_limit", limit_raises=4), "20 30 40")
    assert offered(hand) == (20, 50, 50)


def test_hnd_17_bets_are_in_whole_chips():
    hand = deal([DEEP] * 3, unit=25)
    with pytest.raises(Refusal, match="steps of 25"):
        betting.raise_to(hand, 210)
    assert play(hand, "225").bet == 225


def test_csh_9_the_blinds_chop_only_when_all_have_folded_to_them():
    assert not dealer.can_chop(deal([DEEP] * 3))
    assert not dealer.can_chop(play(deal([DEEP] * 3), "call fold"))
    assert not dealer.can_chop(play(deal([DEEP] * 3), "fold call"))
    hand = play(deal([DEEP] * 3), "fold")
    dealer.chop(hand)
    assert (hand.over, hand.stacks) == (True, [DEEP] * 3)


def test_a_bomb_pot_starts_on_the_flop():
    hand = deal([DEEP] * 3, blinds=(0, 0), posts=antes_of(3, 200), bomb_pot=True)
    assert (hand.street, hand.to_act, hand.pot) == (1, 0, 600)


def test_hnd_12_a_stack_that_just_covers_the_call_cannot_raise():
    assert offered(play(deal([DEEP, DEEP, DEEP, 300]), "300")) == (300, None, None)


@pytest.mark.parametrize("killed", [0, 1, 3])
def test_trn_8_a_hand_killed_out_of_turn_leaves_the_turn_where_it_is(killed):
    hand = deal([DEEP] * 4)
    betting.kill(hand, killed)
    assert (hand.to_act, killed in hand.live) == (2, False)


@pytest.mark.parametrize(
    ("posts", "first", "wagers"),
    [
        (antes_of(3, 10), 0, 0),
        ([Post(2, "dead", 10), Post(0, "small_blind", 50)], 1, 1),
        ([Post(1, "big_blind", 100), Post(0, "small_blind", 50)], 2, 1),
    ],
)
def test_hnd_4_the_first_round_opens_after_the_biggest_blind_there_is(posts, first, wagers):
    hand = deal_after(posts)
    assert (hand.to_act, hand.wagers) == (first, wagers)


@pytest.mark.parametrize(("straddles", "raises"), [([200], "300 400"), ([200, 300], "400")])
def test_hnd_16_each_straddle_counts_toward_the_cap(straddles, raises):
    posts = [Post(player, "straddle", amount) for player, amount in enumerate(straddles, 2)]
    hand = deal([DEEP] * 6, posts=posts, limit="fixed_limit")
    assert offered(play(hand, raises))[1:] == (None, None)


def test_a_call_is_recorded_as_one_and_nobody_acts_after_the_end():
    hand = play(deal([DEEP] * 2), "call 300 fold")
    assert events(hand, Called) == [Called(1, 50)]
    with pytest.raises(Refusal, match="The hand is over"):
        betting.fold(hand)
