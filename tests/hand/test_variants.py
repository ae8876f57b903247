"""The games with a board, other than Hold'em."""

import pytest

from floorman.hand.events import Awarded
from floorman.hand.setup import Post
from floorman.hand.variants import VARIANTS
from tests.hand.dealing import check_down, deal, events, play, written

ODD_CHIP = [Post(0, "dead", 1)]


def high_low(cards, players=2, **terms):
    return check_down(deal([1000] * players, cards, variant="omaha_hi_lo", **terms))


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_deck_is_enough_for_a_full_table(variant):
    game = VARIANTS[variant]
    hand = deal([1000] * game.most_players, variant=variant, boards=1 + game.has_board)
    assert sum(check_down(hand).stacks) == 1000 * game.most_players
    assert all(len(board) == 5 for board in hand.boards) == game.has_board


def test_two_boards_each_award_half_with_the_odd_chip_on_the_first():
    hand = deal([1000] * 2, "AsAd KsKd  2c7d9h 2d7hKh  3s 3c  4c Jd", posts=ODD_CHIP, boards=2)
    check_down(hand)
    assert [written(board) for board in hand.boards] == ["2c7d9h3s4c", "2d7hKh3cJd"]
    assert hand.won == [101, 100]


def test_each_of_two_boards_has_its_own_high_and_low():
    hand = high_low("As2sJdJh KsKdQsQd  3c4d8h 9c9dJs  Tc Td  Kh 7c", boards=2)
    assert [(won.player, won.amount, won.board, won.half) for won in events(hand, Awarded)] == [
        (1, 50, 0, 0),
        (0, 50, 0, 1),
        (0, 100, 1, 0),
    ]


@pytest.mark.parametrize(
    ("variant", "cards"),
    [
        ("omaha", "AhKcKd2s 3h4h9c9d  Qh8h7h 2h Jc"),
        ("omaha", "AhAcAdAs 8c7d2c3d  Qh8h7s Tc Kc"),
        ("omaha", "AsKd2c3d 4h4c5s6d  9h9c9d 9s Jc"),
        ("omaha5", "AhKhQh9h2c 3c3d4s6sKd  Th9c5d 3s 8c"),
    ],
    ids=["one heart is no flush", "four aces are a pair", "the board cannot play", "five cards"],
)
def test_hnd_22_omaha_uses_exactly_two_hole_cards(variant, cards):
    assert check_down(deal([1000] * 2, cards, variant=variant)).won == [0, 200]


def test_hnd_8_high_and_low_share_with_the_odd_chip_to_high():
    hand = high_low("As2dJcJh KsKdQsQd 3c4h8d Kc 9s", posts=ODD_CHIP)
    assert events(hand, Awarded) == [Awarded(1, 101, 0, 0, 0), Awarded(0, 100, 0, 0, 1)]


@pytest.mark.parametrize(
    "cards",
    [
        "As2d3c4h KsKdQsQd 5c6h9d Kc Js",
        "AsTdJcJh KsKdQsQd 2c3h4d Kc 7s",
        "As2dJcJh KsKdQsQd 2c3h8d Kc 9s",
    ],
    ids=["two low cards on the board", "one low card in the hand", "counterfeited"],
)
def test_hnd_22_high_scoops_when_no_low_qualifies(cards):
    assert high_low(cards).won == [0, 200]


def test_hnd_8_a_quartered_pot_gives_its_odd_chips_to_high_and_then_by_seat():
    cards = "As2dJcJh KsKdQsQd Ah2cTcTh 3c4h8d Kc 9s"
    assert high_low(cards, 3, posts=[Post(0, "dead", 3)]).won == [76, 152, 75]


@pytest.mark.parametrize(("dead", "won"), [(1, [101, 100]), (2, [101, 101]), (3, [102, 101])])
def test_hnd_22_hands_that_tie_both_ways_share_as_evenly_as_can_be(dead, won):
    assert high_low("As2dKcKh Ah2cKsKd 3c4h8d Jc 9s", posts=[Post(0, "dead", dead)]).won == won


def test_hnd_11_a_side_pot_without_a_low_goes_whole_to_high():
    cards = "As2dJcJh KsKdQsQd TcTh9c9h 3c4h8d Kc 9s"
    hand = play(deal([100, 300, 300], cards, variant="omaha_hi_lo"), "300 call call")
    assert hand.won == [150, 550, 0]


def test_short_deck_deals_no_card_below_a_six():
    hand = check_down(deal([1000] * 9, variant="short_deck"))
    assert len(hand.deck) == 36
    assert not set(written(hand.deck)) & set("2345")
