from collections import Counter
from itertools import combinations
from random import Random

import pytest
from pokerkit import StandardHighHand

from floorman.cards import ranking
from floorman.cards.deck import DECK, UNKNOWN, card_text, parse_cards
from floorman.cards.ranking import best_five, describe, strength


def of(text):
    return strength(parse_cards(text))


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("QsQhQd6s6h", "QsQhQd5s5h"),
        ("Kh7h5h3h2h", "QsJsTs8s6s"),
        ("AsAhKdTc6s", "AdAcQsJh5s"),
        ("JsJhJdAcQs", "JsJhJdAc9s"),
        ("6s5h4d3c2s", "5s4h3d2cAs"),
        ("2s2h3d4c5s", "QsKhAd2c3s"),
        ("AsAhKdKc5s5hQd", "AsAhKdKcJsJh2d"),
        ("9s9h9d9cAs2h2d", "9s9h9d9cKsKhKd"),
    ],
)
def test_hnd_6_the_better_five_cards_win(better, worse):
    assert of(better) > of(worse)


def test_hnd_6_suits_and_a_sixth_card_do_not_count():
    assert of("AsKs9s7s3s") == of("AcKc9c7c3c")
    assert of("AsAhKdQcJs9h2d") == of("AsAhKdQcJs4h3d")


def test_hnd_6_all_five_card_hands_fall_into_the_known_classes():
    hands_by_strength = Counter(map(strength, combinations(DECK, 5)))
    hands = Counter()
    for found, count in hands_by_strength.items():
        hands[ranking.category(found)] += count
    assert len(hands_by_strength) == 7462
    assert hands == {
        ranking.STRAIGHT_FLUSH: 40,
        ranking.QUADS: 624,
        ranking.FULL_HOUSE: 3744,
        ranking.FLUSH: 5108,
        ranking.STRAIGHT: 10_200,
        ranking.TRIPS: 54_912,
        ranking.TWO_PAIR: 123_552,
        ranking.PAIR: 1_098_240,
        ranking.HIGH_CARD: 1_302_540,
    }


def crowded_hands(count):
    """Thin decks make the rare hands common."""
    random = Random(6)
    decks = [DECK, DECK[:16], DECK[:20] + DECK[-4:], DECK[::2], DECK[::4]]
    return [random.sample(random.choice(decks), random.choice([6, 7, 7])) for _ in range(count)]


def test_hnd_6_six_or_seven_cards_are_worth_their_best_five():
    for cards in crowded_hands(10_000):
        playing = best_five(cards)
        assert strength(cards) == strength(playing) == max(map(strength, combinations(cards, 5)))
        assert len(set(playing) & set(cards)) == 5


def test_hnd_6_hands_are_ordered_as_pokerkit_orders_them():
    hands = sorted(crowded_hands(500), key=strength)
    theirs = [StandardHighHand.from_game("".join(map(card_text, cards))) for cards in hands]
    for at in range(1, len(hands)):
        assert theirs[at - 1] <= theirs[at]
        assert (theirs[at - 1] == theirs[at]) == (strength(hands[at - 1]) == strength(hands[at]))


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("2c", "Two high"),
        ("As7d", "Ace high"),
        ("KsKd", "Pair of kings"),
        ("4s4d9c9h", "Two pair, nines and fours"),
        ("7s7d7cAhKd", "Three of a kind, sevens"),
        ("As2d3c4h5s", "Straight, five high"),
        ("Jh9h7h4h2hAs", "Flush, jack high"),
        ("6s6d6cQhQsQd", "Full house, queens over sixes"),
        ("TsTdTcTh2s", "Four of a kind, tens"),
        ("As2s3s4s5s6d", "Straight flush, five high"),
        ("AsKsQsJsTs", "Royal flush"),
    ],
)
def test_a_hand_is_named(cards, name):
    assert describe(of(cards)) == name
    assert of(cards) > 0


def test_an_unknown_card_is_never_ranked():
    with pytest.raises(KeyError):
        strength([UNKNOWN, 0, 1, 2, 3])
