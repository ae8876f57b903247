from itertools import pairwise
from random import Random

import pytest

from floorman.cards import lows, omaha, ranking
from floorman.cards.deck import DECK, parse_cards
from floorman.hand.variants import VARIANTS

# Each game's hands from the best down, as they are announced.
LADDERS = {
    "razz": {
        "5c4c3c2cAc KdKh": "5-4-3-2-A low",
        "6c4d3c2cAc 2d2h": "6-4-3-2-A low",
        "6c5d4c3c2c": "6-5-4-3-2 low",
        "KcQdJc9c8c KdQh": "K-Q-J-9-8 low",
        "AcAd2c2d3c3d4c": "Pair of aces",
        "2c2d3c4d5c": "Pair of twos",
        "AcAdAh2c2d3c3d": "Two pair, twos and aces",
        "KcKdKhKs2c2d2h": "Full house, twos over kings",
    },
    "single_draw": {
        "7c5d4c3c2c": "7-5-4-3-2 low",
        "8c5d4c3c2c": "8-5-4-3-2 low",
        "KcQdJcTc8c": "K-Q-J-10-8 low",
        "Ac5d4c3c2c": "A-5-4-3-2 low",
        "Ac6d4c3c2c": "A-6-4-3-2 low",
        "2d2c5c4c3c": "Pair of twos",
        "6c5d4c3c2c": "Straight, six high",
        "7c5c4c3c2c": "Flush, seven high",
        "Ac5c4c3c2c": "Flush, ace high",
        "6c5c4c3c2c": "Straight flush, six high",
    },
    "badugi": {
        "4c3d2hAs": "Badugi, 4-3-2-A",
        "KcQdJhTs": "Badugi, K-Q-J-10",
        "3c2dAhKh": "Three cards, 3-2-A",
        "Ac2c3d4h": "Three cards, 4-3-A",
        "KcKdQdJh": "Three cards, K-Q-J",
        "AcAd2c2d": "Two cards, 2-A",
        "Ac2c3c4c": "One card, A",
        "KcKdKhKs": "One card, K",
    },
    "short_deck": {
        "TcJcQcKcAc": "Royal flush",
        "Ac6c7c8c9c Td": "Straight flush, nine high",
        "6c6d6h6s7c": "Four of a kind, sixes",
        "Ac6c7c8cJc 9d": "Flush, ace high",
        "6c7c8c9cJc": "Flush, jack high",
        "AcAdAhKcKd": "Full house, aces over kings",
        "6c7d8c9cTh Ad": "Straight, ten high",
        "Ac6d7c8c9h AdAh": "Straight, nine high",
        "AcAdAhKcQd": "Three of a kind, aces",
    },
}


@pytest.mark.parametrize("variant", LADDERS)
def test_hands_rank_and_are_announced_as_their_game_has_it(variant):
    (half,) = VARIANTS[variant].halves
    hands = [parse_cards(hand) for hand in LADDERS[variant]]
    values = [half.rank(hand, []) for hand in hands]
    assert all(better > worse > 0 for better, worse in pairwise(values))
    assert list(map(half.describe, values)) == list(LADDERS[variant].values())


@pytest.mark.parametrize(
    ("cards", "qualifies"),
    [("8c7c6c5c4c", True), ("9c4c3c2cAc", False), ("4c3c2cAc", False), ("4c4d3c2cAcKdQd", False)],
)
def test_hnd_22_a_low_needs_five_different_ranks_of_eight_or_better(cards, qualifies):
    assert bool(lows.eight_or_better(parse_cards(cards))) == qualifies


def test_hnd_22_the_quick_omaha_search_agrees_with_trying_every_two_and_three():
    random = Random(1)
    for _ in range(1500):
        cards = random.sample(random.choice([DECK, DECK[:20] + DECK[48:], DECK[::2]]), 10)
        hole, board = cards[: random.randint(4, 5)], cards[5 : random.randint(8, 10)]
        hands = list(omaha.hands(hole, board))
        assert omaha.high(hole, board) == max(map(ranking.strength, hands))
        assert omaha.low(hole, board) == max(map(lows.eight_or_better, hands))


@pytest.mark.parametrize("variant", VARIANTS)
def test_on_every_street_the_cards_that_play_are_the_players_and_have_the_hands_value(variant):
    game, random = VARIANTS[variant], Random(2)
    for _ in range(40):
        deck, hole, board = random.sample(game.deck, 12), [], []
        for street in game.streets:
            hole += [deck.pop() for _ in range(street.down + street.up)]
            board += [deck.pop() for _ in range(street.board)]
            for half in game.halves:
                value, five = half.rank(hole, board), half.five(hole, board)
                assert half.describe(value)
                assert len(set(five) & {*hole, *board}) == len(five)
                own, common = ([card for card in five if card in side] for side in (hole, board))
                assert half.rank(own, common) == value
