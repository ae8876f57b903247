from itertools import combinations

import pytest
from msgspec.structs import replace

from floorman.cards.chances import winning_chances
from floorman.cards.deck import DECK, parse_cards
from floorman.cards.ranking import strength
from floorman.hand.variants import VARIANTS


def chances(hands, board="", seed=1):
    return winning_chances([parse_cards(hand) for hand in hands.split()], parse_cards(board), seed)


def test_on_the_turn_the_outs_are_counted():
    assert chances("AsAd KhKc", "2c7d9hJs") == (pytest.approx([42 / 44, 2 / 44]), True)


def test_on_the_flop_every_run_out_is_counted():
    """One of two kings with any of 41 blanks, or both kings."""
    assert chances("AsAd KhKc", "2c7d8h") == (pytest.approx([907 / 990, 83 / 990]), True)


def test_a_tie_is_shared():
    assert chances("AsKd AhKc 4s3s", "AdKh9c7d2h") == ([0.5, 0.5, 0.0], True)


def test_three_hands_before_the_flop_get_an_estimate_that_is_close_and_repeatable():
    shares, exact = chances("AsAd KhKc QsQh")
    assert not exact
    assert shares == pytest.approx([0.67, 0.185, 0.145], abs=0.03)
    assert sum(shares) == pytest.approx(1)
    assert chances("AsAd KhKc QsQh")[0] == shares


def test_two_hands_before_the_flop_are_exact():
    """Aces win on 1,388,072 of the 1,712,304 boards, and tie on 6,538."""
    share = (1_388_072 + 6_538 / 2) / 1_712_304
    assert in_game("holdem", "AsAd KhKc") == (pytest.approx([share, 1 - share], rel=1e-12), True)


@pytest.mark.parametrize(
    "hands", ["As5s 7s6s", "As5s 7h6h", "As5s 6s2h", "4s3s 5h5d", "6s6d 5s5d", "As4d 7h2c"]
)
def test_the_count_before_the_flop_equals_dealing_every_board(hands):
    """Most of the deck is gone, and what is left makes every kind of hand."""
    one, other = map(parse_cards, hands.split())
    left = parse_cards("2s3s4s5s6s7s8s 2h3h4h5h8h 2d5d6d8dAd 2c5c")
    left = [card for card in left if card not in one + other]
    boards = [list(board) for board in combinations(left, 5)]
    leads = [strength(one + board) - strength(other + board) for board in boards]
    share = sum((lead > 0) + (lead >= 0) for lead in leads) / 2 / len(boards)
    gone = [card for card in DECK if card not in left]
    shares, exact = winning_chances([one, other], [], 1, gone=gone)
    assert (shares, exact) == (pytest.approx([share, 1 - share], rel=1e-12), True)


@pytest.mark.parametrize(
    ("variant", "hands"), [("holdem", "AsAd ????"), ("short_deck", "AsAd KhKc")]
)
def test_other_hands_of_two_cards_are_still_sampled(variant, hands):
    assert not in_game(variant, hands)[1]


def in_game(variant, hands, board="", gone=""):
    holes = [parse_cards(hand) for hand in hands.split()]
    game = VARIANTS[variant].run_out
    return winning_chances(holes, parse_cards(board), 1, game, parse_cards(gone))


@pytest.mark.parametrize(
    ("variant", "hands", "board", "share"),
    [
        # One heart in the hand makes no flush, so only two kings and two twos win.
        ("omaha", "KhKc2c2d AsAd8c8d", "Qh9h4h6s", 4 / 40),
        # Any five, six, seven or eight makes a low, and nothing beats four kings.
        ("omaha_hi_lo", "As2dJcJh KsKdQsQd", "3c4hKcKh", 16 / 2 / 40),
        ("short_deck", "KhKc AsAd", "6c7dJhQs", 2 / 28),
    ],
)
def test_each_game_counts_its_own_outs(variant, hands, board, share):
    assert in_game(variant, hands, board) == (pytest.approx([share, 1 - share]), True)


def test_in_stud_each_hand_gets_its_own_card_and_folded_up_cards_are_gone():
    """The last five wins for the first. Either other six ties, unless the second gets the five."""
    hands = "Ac2c3c4cKdKh Ad2d3d4d6d6h"
    shares, exact = in_game("razz", hands, gone="5c5d5h")
    assert (shares[0], exact) == (pytest.approx(1 / 37 + 2 / 37 * (35 / 36) / 2), True)


@pytest.mark.parametrize("variant", [name for name in VARIANTS if VARIANTS[name].run_out])
def test_a_full_table_all_in_at_once_takes_a_bounded_number_of_rankings(variant):
    game, ranked = VARIANTS[variant], []
    each = game.streets[0].down + game.streets[0].up
    holes = [game.deck[n * each : n * each + each] for n in range(game.most_players)]
    counting = replace(game.run_out, ranks=(lambda hole, board: ranked.append(hole + board) or 1,))
    shares, exact = winning_chances(holes, [], 1, counting)
    assert (sum(shares), exact) == (pytest.approx(1), False)
    assert len(ranked) < 8200
    assert {len(set(cards)) for cards in ranked} == {counting.hole + counting.board}
