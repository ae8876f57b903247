import pytest

from floorman.cards.chances import winning_chances
from floorman.cards.deck import parse_cards


def chances(hands, board="", seed=1):
    return winning_chances([parse_cards(hand) for hand in hands.split()], parse_cards(board), seed)


def test_on_the_turn_the_outs_are_counted():
    assert chances("AsAd KhKc", "2c7d9hJs") == (pytest.approx([42 / 44, 2 / 44]), True)


def test_on_the_flop_every_run_out_is_counted():
    """One of two kings with any of 41 blanks, or both kings."""
    assert chances("AsAd KhKc", "2c7d8h") == (pytest.approx([907 / 990, 83 / 990]), True)


def test_a_tie_is_shared():
    assert chances("AsKd AhKc 4s3s", "AdKh9c7d2h") == ([0.5, 0.5, 0.0], True)


def test_before_the_flop_the_estimate_is_close_and_repeatable():
    shares, exact = chances("AsAd KhKc")
    assert not exact
    assert shares == pytest.approx([0.813, 0.187], abs=0.02)
    assert sum(shares) == pytest.approx(1)
    assert chances("AsAd KhKc")[0] == shares
