from itertools import pairwise

import pytest

from floorman.cards.deck import parse_cards
from floorman.hand.variants import VARIANTS
from floorman.scripted import readings


def strength(variant, hole, seen):
    game, hole, seen = VARIANTS[variant], parse_cards(hole), parse_cards(seen)
    if game.has_board:
        return readings.read_board_game(game, hole, seen)[0]
    if game.has_draws:
        return readings.read_draw(hole, 1)[0]
    return readings.read_stud(game, hole, [seen])[0]


@pytest.mark.parametrize(
    ("variant", "seen", "best_first"),
    [
        ("omaha", "", "AsAdKsKd JsTs9d8d 9c6d3h2s"),
        ("omaha", "Qh8h3h", "Ah9h2c2d QcQd4s5s AhKcJd9s"),
        ("omaha_hi_lo", "3c5d8h", "As2dKcJh 6s7dKcJh KsQdJcTh"),
        ("short_deck", "6h9hJh", "Ah7h JcJd AcKd"),
        ("stud", "Kc", "9c9d9h AcAd4h 9c4d2h"),
        ("stud", "KcKd", "AcAd4h7s QcQd4h7s"),
        ("razz", "Kc", "Ac2d3h Ac2dKh KdQdQh"),
        ("razz", "Kc", "Ac2d3h4s5cKdKh Ac2d3h4s9cKdKh Ac2d3hAd2cKdKh"),
        ("triple_draw", "", "7c5d4h3s2c 7c5d4h2sKc 7c2dKhQsAc"),
        ("badugi", "", "Ac2d3h4s Ac2d3hKh KcQcJcTc"),
    ],
)
def test_hands_are_in_the_order_that_a_player_would_put_them(variant, seen, best_first):
    values = [strength(variant, hole, seen) for hole in best_first.split()]
    assert all(better > worse for better, worse in pairwise(values))


@pytest.mark.parametrize(
    ("hole", "draws_left", "kept"),
    [
        ("7c5d4h3s2c", 3, "7c5d4h3s2c"),
        ("6c5d4h3s2c", 3, "5d4h3s2c"),
        ("7c5c4c3c2c", 1, "5c4c3c2c"),
        ("Tc5d4h3s2c", 3, "5d4h3s2c"),
        ("Tc5d4h3s2c", 1, "Tc5d4h3s2c"),
        ("AcKd7hQs2c", 2, "7h2c"),
        ("Ac2d3hKh", 2, "Ac2d3h"),
        ("Ac2d3hKs", 3, "Ac2d3h"),
        ("Ac2d3hKs", 1, "Ac2d3hKs"),
    ],
)
def test_a_draw_keeps_a_made_low_and_otherwise_its_low_cards(hole, draws_left, kept):
    assert set(readings.cards_to_keep(parse_cards(hole), draws_left)) == set(parse_cards(kept))
