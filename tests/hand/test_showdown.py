import pytest

from floorman.cards.deck import parse_cards
from floorman.hand import betting, dealer, showdown
from floorman.hand.events import Awarded, Mucked, Shown
from floorman.hand.sight import cards_seen
from floorman.refusal import Refusal
from tests.hand.dealing import check_down, deal, events, play, written

RISING = "QsQd KsKd AsAd 2c7d9h3s4c"
FALLING = "AsAd KsKd QsQd 2c7d9h3s4c"


def on_the_river(cards):
    return check_down(deal([1000] * 3, cards), until_street=3)


def shows(hand):
    return [(e.player, isinstance(e, Shown)) for e in events(hand, Shown | Mucked)]


def seen(hand, viewer=None):
    return [written(cards_seen(hand, player, viewer)) for player in range(len(hand.holes))]


@pytest.mark.parametrize(
    ("cards", "won"),
    [
        ("AsKd AhQd Ac7d9h3s4c", [200, 0]),
        ("2h3c KsKd Ah9h7h4hJc", [200, 0]),
        ("2c2d AhAd 5s6d7h8c9s", [100, 100]),
        ("As2d 6h2c 3s4d5hKcKd", [0, 200]),
    ],
    ids=["kicker", "one hole card", "the board plays", "the ace is low"],
)
def test_hnd_6_the_best_five_of_seven_win(cards, won):
    assert check_down(deal([1000] * 2, cards)).won == won


def test_hnd_9_with_no_river_bet_showing_starts_left_of_the_button():
    hand = play(check_down(deal([1000] * 3, RISING), 2), "check check 100 call call")
    assert shows(check_down(hand)) == [(0, True), (1, True), (2, True)]


def test_hnd_9_the_last_raiser_shows_first_and_the_beaten_muck():
    hand = play(on_the_river(RISING), "100 200 call call")
    assert shows(hand) == [(1, True), (2, True), (0, False)]
    assert seen(hand) == ["????", "KsKd", "AsAd"]


def test_hnd_9_a_hand_beaten_in_the_main_pot_still_shows_for_the_side_pot():
    hand = check_down(play(deal([100, 1000, 1000], FALLING), "300 call call"))
    assert (shows(hand), hand.won) == ([(0, True), (1, True), (2, False)], [300, 400, 0])


@pytest.mark.parametrize(("face_up", "cards"), [(True, ["AsAd", "KsKd"]), (False, ["????"] * 2)])
def test_hnd_10_all_in_hands_are_turned_up_before_the_board(face_up, cards):
    hand = play(deal([500, 1000], FALLING, all_in_face_up=face_up), "500 call", run_out=False)
    while not hand.boards[0]:
        dealer.step(hand)
    assert seen(hand) == cards


def test_hnd_10_an_all_in_stays_hidden_while_others_can_bet():
    hand = play(deal([100, 1000, 1000], FALLING), "300 call call")
    assert seen(hand) == ["????"] * 3


def test_hnd_18_a_folded_hand_is_dead_even_if_shown():
    hand = play(on_the_river(FALLING), "fold")
    showdown.show(hand, 0, hand.holes[0])
    assert check_down(hand).won == [0, 300, 0]


def test_hnd_18_a_shown_winner_cannot_be_killed():
    hand = play(on_the_river(FALLING), "check check check", run_out=False)
    showdown.show(hand, 0, hand.holes[0])
    with pytest.raises(Refusal, match="HND-18"):
        showdown.muck(hand, 0)
    assert play(hand, "").won == [300, 0, 0]


def test_hnd_18_a_mucked_winner_is_dead():
    hand = play(on_the_river(FALLING), "check check check", run_out=False)
    showdown.muck(hand, 0)
    with pytest.raises(Refusal, match="HND-18"):
        showdown.show(hand, 0, hand.holes[0])
    assert play(hand, "").won == [0, 300, 0]


@pytest.mark.parametrize("too_late", [dealer.void, betting.fold, betting.check_or_call])
def test_hnd_18_an_awarded_pot_is_final(too_late):
    hand = check_down(deal([1000] * 3, FALLING))
    with pytest.raises(Refusal):
        too_late(hand)
    assert hand.stacks == [1200, 900, 900]


def test_hnd_19_one_card_is_shown_to_everyone_and_the_other_to_nobody():
    hand = play(deal([1000] * 3, FALLING), "300 fold fold")
    assert seen(hand, viewer=0) == ["AsAd", "????", "????"]
    showdown.show(hand, 2, parse_cards("Qd"))
    assert seen(hand, viewer=0) == ["AsAd", "????", "??Qd"]
    assert seen(hand) == ["????", "????", "??Qd"]


def test_hnd_19_only_ones_own_cards_can_be_shown():
    hand = play(deal([1000] * 3, FALLING), "300 fold fold")
    with pytest.raises(Refusal, match="As is not one of"):
        showdown.show(hand, 2, parse_cards("As"))


def test_hnd_20_undealt_cards_stay_unseen_until_the_rabbit_is_hunted():
    hand = check_down(deal([1000] * 3, FALLING), until_street=1)
    with pytest.raises(Refusal):
        dealer.hunt_rabbit(hand)
    play(hand, "100 fold fold")
    assert (written(hand.boards[0]), hand.rabbit) == ("2c7d9h", ())
    dealer.hunt_rabbit(hand)
    assert (written(hand.rabbit), hand.won) == ("3s4c", [300, 0, 0])


def test_hnd_9_a_beaten_hand_need_not_be_shown_for_a_side_pot_that_nobody_contests():
    hand = play(
        deal([100, 1000, 1000], FALLING, all_in_face_up=False), "300 call call check check 100 fold"
    )
    assert hand.stacks == [300, 1100, 700]
    assert seen(hand) == ["AsAd", "????", "????"]


def test_hnd_18_no_hand_is_mucked_during_the_betting_or_after_its_fold():
    hand = play(deal([1000] * 3), "fold")
    with pytest.raises(Refusal, match="Only a live hand"):
        showdown.muck(hand, 0)
    play(hand, "1000 call", run_out=False)
    with pytest.raises(Refusal, match="Only a live hand"):
        showdown.muck(hand, 2)


def test_hnd_10_a_mucked_hand_is_not_turned_up_and_a_shown_one_not_twice():
    hand = play(deal([1000] * 3), "1000 call call", run_out=False)
    showdown.muck(hand, 0)
    showdown.show(hand, 1, hand.holes[1])
    showdown.turn_up(hand)
    assert [shown.player for shown in events(hand, Shown)] == [1, 2]


def test_hnd_18_the_only_hand_shown_takes_the_whole_pot():
    cards = "KsKdQsQd As2dJcJh 3c4h8d Kc 9s"
    hand = check_down(deal([1000] * 2, cards, variant="omaha_hi_lo"), until_street=3)
    play(hand, "check check", run_out=False)
    showdown.show(hand, 1, hand.holes[1])
    showdown.award(hand)
    assert events(hand, Awarded) == [Awarded(1, 200, 0, 0, 0)]
