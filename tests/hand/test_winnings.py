"""Who won whose chips, and who may see them all afterwards."""

from random import Random

from floorman.cards.deck import UNKNOWN
from floorman.hand.events import Raked
from floorman.hand.sight import Inquiry, cards_seen
from floorman.hand.winnings import winnings
from tests.hand.dealing import deal, play
from tests.hand.test_properties import move_on, random_hand


def test_fpl_6_a_side_pot_is_lost_to_its_own_winner():
    hand = play(deal([200, 500, 500], "AsAd KsKd QsQd 2c3h7c8h4d"), "500 call call")
    assert winnings(hand.setup, hand.events) == {(1, 0): 200, (2, 0): 200, (2, 1): 300}


def test_those_who_split_a_pot_win_nothing_from_each_other():
    hand = play(deal([500] * 3, "AsKd AdKs 7s2d Ac3h9c8h4d"), "500 call call")
    assert winnings(hand.setup, hand.events) == {(2, 0): 250, (2, 1): 250}


def test_each_result_is_what_was_won_from_the_others_less_a_share_of_the_rake():
    for seed in range(600):
        random = Random(seed)
        hand = random_hand(random)
        while not hand.over:
            move_on(hand, random, folds=0.15)
        unexplained = [b - a for a, b in zip(hand.setup.stacks, hand.stacks, strict=True)]
        for (loser, winner), amount in winnings(hand.setup, hand.events).items():
            unexplained[loser] += amount
            unexplained[winner] -= amount
        rake = sum(sum(event.by_player) for event in hand.events if type(event) is Raked)
        assert max(unexplained) <= 0, seed
        assert sum(unexplained) == -rake, seed


def test_an_inquiry_opens_only_the_finished_hand_that_it_is_into():
    finished, in_play = play(deal([500] * 2), "fold"), deal([500] * 2)
    assert cards_seen(finished, 0, Inquiry(finished)) == finished.holes[0]
    for inquiry in Inquiry(finished), Inquiry(in_play):
        assert cards_seen(in_play, 0, inquiry) == [UNKNOWN] * 2
