"""Antes are 1, the bring-in 3, and bets 10 and 20."""

import pytest

from floorman.cards.deck import DECK
from floorman.hand import betting, showdown
from floorman.hand.events import Shown
from floorman.hand.sight import cards_seen
from floorman.refusal import Refusal
from tests.hand.dealing import check_down, deal_stud, events, offered, play, written

THREE = "AsAd9c KsKd2h QsQd7c"
"""The second player brings it in."""


def on_fourth(fourth, variant="stud", stacks=(200, 200, 200)):
    return check_down(deal_stud(stacks, f"{THREE} {fourth}", variant), until_street=1)


@pytest.mark.parametrize(
    ("variant", "doors", "player"),
    [
        ("stud", "2d 2c 2s", 1),
        ("stud", "Ac Kc Qs", 2),
        ("stud_hi_lo", "Ac 4c 3s", 2),
        ("razz", "Kh Ks Kc", 1),
        ("razz", "As 2c 3c", 2),
    ],
)
def test_hnd_22_the_worst_up_card_by_suit_brings_it_in(variant, doors, player):
    downs = ("7c7d", "8c8d", "9c9d")
    cards = "".join(down + door for down, door in zip(downs, doors.split(), strict=True))
    hand = deal_stud([200] * 3, cards, variant)
    assert (hand.to_act, hand.bringing_in, offered(hand)) == (player, True, (3, 10, 10))


def test_hnd_22_a_bring_in_that_is_only_called_has_no_option():
    hand = play(deal_stud([200] * 3, THREE), "call call call")
    assert (hand.street, hand.pot) == (1, 12)


def test_hnd_22_completing_is_no_raise_and_reopens_the_betting():
    hand = play(deal_stud([200] * 3, THREE), "call call 10")
    assert offered(hand) == (7, 20, 20)
    assert offered(play(hand, "20 30 40")) == (20, None, None)


def test_hnd_13_an_all_in_short_of_completing_reopens_nothing():
    hand = play(deal_stud([8, 200, 200], THREE), "call call 7")
    assert offered(hand) == (4, None, None)


def test_a_dead_hand_still_pays_its_bring_in():
    hand = deal_stud([200] * 3, THREE)
    with pytest.raises(Refusal, match="bring-in"):
        betting.check_may_fold(hand)
    assert play(hand, "fold call fold").stacks == [199, 196, 205]


def test_hnd_22_beside_an_all_in_low_card_a_player_may_fold_bring_it_in_or_complete():
    hand = deal_stud([200, 1, 200], THREE)
    assert (hand.to_act, hand.bringing_in, offered(hand)) == (2, False, (3, 10, 10))
    assert play(hand, "fold").over


def test_a_short_bring_in_does_not_lower_the_price():
    assert offered(play(deal_stud([200, 2, 200], THREE), "call")) == (3, 10, 10)


@pytest.mark.parametrize(
    ("variant", "fourth", "player"),
    [
        ("stud", "3c Ah 4c", 1),
        ("stud", "Ah 3c 7d", 2),
        ("stud", "7d 3c 9s", 0),
        ("stud_hi_lo", "Kh Ah 4c", 1),
        ("razz", "Ah 2c 8c", 2),
        ("razz", "Ah Kc Tc", 0),
    ],
)
def test_hnd_22_the_best_hand_showing_opens_and_of_equals_the_first(variant, fourth, player):
    assert on_fourth(fourth, variant).to_act == player


def test_hnd_22_an_all_in_opener_is_passed_over_clockwise():
    assert on_fourth("Kh 2c 3c", stacks=(200, 4, 200)).to_act == 2


def test_hnd_22_an_open_pair_lets_anyone_choose_the_big_bet_until_it_is_made():
    hand = on_fourth("9d 3c 4c")
    assert offered(hand) == offered(play(hand, "check")) == (0, 10, 20)
    with pytest.raises(Refusal, match="10 or 20"):
        betting.raise_to(hand, 15)
    assert offered(play(hand, "10")) == (10, 20, 30)
    assert offered(play(hand, "30")) == (30, 50, 50)


def test_hnd_22_without_an_open_pair_fourth_street_has_the_small_bet_alone():
    hand = on_fourth("Ah 3c 4c")
    assert (offered(hand), hand.double_bet) == ((0, 10, 10), 0)
    assert offered(play(hand, "10 20 30")) == (20, 40, 40)


def test_a_bet_between_the_two_may_be_all_that_anyone_can_call():
    hand = on_fourth("9d 3c 4c", stacks=(200, 19, 16))
    with pytest.raises(Refusal, match="The bet is 10 or 20"):
        betting.raise_to(hand, 12)
    assert play(hand, "15", run_out=False).bet == 15


@pytest.mark.parametrize(("bring_in", "stack", "owed"), [(0, 200, 0), (1, 200, 1), (3, 2, 1)])
def test_hnd_22_any_bring_in_is_owed_by_a_low_card_with_any_chips(bring_in, stack, owed):
    hand = deal_stud((200, stack, 200), THREE, bring_in=bring_in)
    assert (hand.bringing_in, offered(hand)[0]) == (owed > 0, owed)


def test_hnd_22_a_bring_in_of_a_whole_bet_is_raised_and_not_completed():
    assert offered(play(deal_stud([200] * 3, THREE, bring_in=10), "call")) == (10, 20, 20)


def test_hnd_12_in_no_limit_a_completion_is_a_bet_of_its_whole_size():
    hand = play(deal_stud([200] * 3, THREE, limit="no_limit"), "call 30")
    assert offered(hand) == (30, 60, 199)


def test_hnd_13_a_short_all_in_over_a_whole_bring_in_reopens_nothing():
    hand = play(deal_stud((16, 200, 200), THREE, bring_in=10), "call call 15")
    assert offered(hand) == (5, None, None)


def test_hnd_22_the_bring_in_may_be_completed_though_nobody_can_call_it():
    assert offered(deal_stud((3, 200, 3), THREE)) == (3, 10, 10)


def test_a_history_may_name_who_opens():
    hand = on_fourth("9d 3c 4c")
    betting.open_round(hand, [2])
    assert hand.to_act == 2


def test_an_all_in_between_the_two_bets_counts_as_the_small_one():
    hand = play(on_fourth("9d 3c 4c", stacks=(200, 200, 19)), "check check 15")
    assert offered(hand) == (15, 25, 35)


@pytest.mark.parametrize("variant", ["stud_hi_lo", "razz"])
def test_hnd_22_an_open_pair_changes_nothing_in_the_low_games(variant):
    assert offered(on_fourth("9d 3c 4c", variant)) == (0, 10, 10)


def test_up_cards_are_public_and_a_folded_player_gets_no_more():
    hand = play(deal_stud([200] * 3, f"{THREE} 3c4c 5d6d 8hTh JcJd"), "call fold call")
    check_down(hand, until_street=4)
    seen = [written(cards_seen(hand, player, 1)) for player in range(3)]
    assert seen == ["????9c3c5d8h??", "KsKd2h4c6dThJd", "????7c"]
    assert offered(hand) == (0, 20, 20)


@pytest.mark.parametrize(("script", "order"), [("check check", [1, 0]), ("check 20 call", [0, 1])])
def test_hnd_9_the_last_bettor_shows_first_or_else_the_best_hand_showing(script, order):
    hand = check_down(deal_stud([200] * 2, "AsAd9c KsKd2h 3c2c 5d6d 8hTh JcJd"), until_street=4)
    assert showdown.showing_order(play(hand, script, run_out=False)) == order


def test_hnd_10_all_in_hands_are_turned_up_and_so_is_their_last_card():
    hand = play(deal_stud([11, 11], "AsAd9c KsKd2h"), "10 call")
    assert [len(shown.cards) for shown in events(hand, Shown)] == [3, 3, 7, 7]


def test_hnd_22_eight_players_share_a_last_card_which_counts_toward_who_opens():
    hand = deal_stud([200] * 8, written(DECK[4:] + DECK[:4]))
    check_down(hand, until_street=3)
    assert not hand.boards[0]
    hand.up = [(0, 4, 9, 20)] * 7 + [(1, 5, 10, 16)]
    hand.deck[hand.dealt] = 17
    check_down(hand, until_street=4)
    assert (hand.boards, hand.to_act) == ([[17]], 7)
    assert {len(hole) for hole in hand.holes} == {6}


def test_seven_players_each_get_a_last_card():
    hand = check_down(deal_stud([200] * 7))
    assert (hand.boards, {len(hole) for hole in hand.holes}) == ([[]], {7})


@pytest.mark.parametrize(
    ("variant", "cards", "won"),
    [
        # Both have a queen-high straight. The second has an ace, which does not play.
        ("stud", "QsJsTd QcJcTh 9c9d 8c8d 2c2d 3cAc", [4, 5, 0]),
        ("stud", "QsJsTd QcJcTh 9c9d 8c8d 2c2d AsAc", [5, 4, 0]),
        ("razz", "Ad2c3c Ac2d3d 4c4d 6c6d KsKc QsQc", [5, 4, 0]),
    ],
)
def test_hnd_8_the_odd_chip_goes_by_the_cards_and_then_their_suits(variant, cards, won):
    first, second, *later = cards.split()
    door = "Kh" if variant == "stud" else "2s"
    hand = deal_stud([200] * 3, " ".join([first, second, f"5h5s{door}", *later]), variant)
    while hand.street == 0:
        play(hand, "fold" if hand.to_act == 2 else "call")
    assert check_down(hand).won == won
