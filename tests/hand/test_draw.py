import pytest

from floorman.cards.deck import UNKNOWN
from floorman.hand import betting, dealer, showdown
from floorman.hand.events import Reshuffled, Shown
from floorman.hand.sight import cards_seen
from floorman.refusal import Refusal
from tests.hand.dealing import check_down, deal, events, offered, play, written

CARDS = "KsKd2c3d7h 8s6d4c3h2h  4s5c"


def test_discards_are_replaced_in_turn_and_stay_hidden():
    hand = play(deal([1000] * 2, CARDS, variant="single_draw"), "call check")
    with pytest.raises(Refusal, match="nobody's turn to bet"):
        betting.check_or_call(hand)
    for places in [5], [2, 2], [-1]:
        with pytest.raises(Refusal, match="own cards"):
            dealer.discard(hand, places)
    dealer.discard(hand, [0, 1])
    dealer.discard(hand, [])
    assert written(hand.discards[0]) == "KsKd"
    assert check_down(hand).won == [200, 0]
    assert written(cards_seen(hand, 0, None)) == "4s5c2c3d7h"


def test_hnd_10_all_in_players_draw_before_their_hands_are_turned_up():
    hand = play(deal([100] * 2, CARDS, variant="triple_draw"), "call")
    for _ in range(6):
        assert hand.drawing
        assert not events(hand, Shown)
        dealer.discard(hand, [])
        dealer.play_on(hand)
    assert (hand.won, len(events(hand, Shown))) == ([0, 200], 2)


def test_hnd_16_the_bet_doubles_after_the_second_draw():
    hand, bets = deal([1000] * 2, variant="badugi", limit="fixed_limit"), []
    for street in 1, 2, 3:
        check_down(hand, until_street=street)
        dealer.discard(hand, [])
        dealer.discard(hand, [])
        bets.append(offered(hand)[1])
    assert bets == [100, 200, 200]


@pytest.mark.parametrize(("variant", "players"), [("triple_draw", 6), ("badugi", 8)])
def test_when_the_deck_runs_out_nobody_draws_a_card_that_is_held_or_just_thrown(variant, players):
    hand = deal([1000] * players, variant=variant)
    while not hand.over:
        if hand.drawing:
            player, held = hand.to_act, {card for hole in hand.holes for card in hole}
            dealer.discard(hand, range(len(hand.holes[player])))
            assert len(set(hand.holes[player]) - held) == len(hand.holes[0])
        else:
            betting.check_or_call(hand)
        dealer.play_on(hand)
    assert len(events(hand, Reshuffled)) > 2


def test_the_order_of_reshuffled_discards_depends_on_cards_that_their_owners_never_saw():
    stubs = []
    for unseen in "AsKs", "KsAs":
        hand = check_down(deal([1000] * 6, unseen, variant="triple_draw"), until_street=1)
        for places in [], *[range(5)] * 5:
            dealer.discard(hand, places)
        stubs.append(hand.deck[52:])
    assert sorted(stubs[0]) == sorted(stubs[1])
    assert stubs[0] != stubs[1]


def test_hnd_19_a_card_shown_before_a_draw_has_its_place_even_if_it_was_unknown():
    hand = deal([1000] * 2, "2c3c4c5c7d", variant="single_draw")
    known, unknown = hand.holes[0][3], hand.holes[0][1]
    hand.holes[0][1] = UNKNOWN
    with pytest.raises(Refusal, match="not one of the player's cards"):
        showdown.show(hand, 0, [UNKNOWN])
    showdown.show(hand, 0, [known, unknown])
    assert hand.events[-1].places == (3, 1)
