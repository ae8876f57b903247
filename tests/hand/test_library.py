import subprocess
import sys

import pytest

from floorman import Hand, Options, Refusal
from floorman.hand.variants import VARIANTS


def test_a_hand_is_dealt_played_and_read():
    hand = Hand([100, 60], (1, 2), deck="AsAd KhKc 2s7d9h 3c 4d")
    assert (hand.to_act, hand.options()) == (1, Options(1, 4, 60))
    assert (hand.cards(0, seen_by=0), hand.cards(0, seen_by=1)) == (["As", "Ad"], ["??", "??"])
    hand.raise_to(60)
    hand.check_or_call()
    assert (hand.over, hand.stacks, hand.winnings) == (True, [160, 0], [120, 0])
    assert hand.board == ["2s", "7d", "9h", "3c", "4d"]


@pytest.mark.parametrize("players", [2, 9, 10])
def test_hnd_1_two_to_ten_are_dealt_in(players):
    hand = Hand([100] * players, (1, 2), seed=1)
    cards = {card for player in range(players) for card in hand.cards(player, seen_by=player)}
    assert len(cards) == 2 * players


@pytest.mark.parametrize(
    ("stacks", "blinds", "terms", "cause"),
    [
        ([100], (1, 2), {}, "2 to 10"),
        ([100] * 11, (1, 2), {}, "2 to 10"),
        ([100, 0], (1, 2), {}, "needs chips"),
        ([100, 9.5], (1, 2), {}, "whole numbers"),
        ([100, 100], (2, 1), {}, "blinds"),
        ([100, 100], (1, 2), {"ante": -1}, "negative"),
        ([100, 100], (1, 2), {"limit": "spread"}, "spread"),
        ([100, 100], (1, 2), {"straddle": True}, "three players"),
        ([100, 100], (1, 2), {"deck": "AsAs"}, "at most once"),
    ],
)
def test_an_impossible_table_is_refused(stacks, blinds, terms, cause):
    with pytest.raises(Refusal, match=cause):
        Hand(stacks, blinds, **terms)


def test_a_seed_repeats_the_shuffle():
    first, again, other = (Hand([1, 1], (1, 1), seed=seed).board for seed in (1, 1, 2))
    assert first == again != other


def test_the_library_imports_no_web_or_database_package():
    script = "import floorman, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"fastapi", "starlette", "uvicorn", "sqlalchemy", "typer"} & set(loaded)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_is_dealt_to_its_end(variant):
    hand = Hand([200] * 4, (1, 2), variant=variant, ante=1, seed=3)
    while not hand.over:
        if hand.drawing:
            hand.discard(hand.cards(hand.to_act, seen_by=hand.to_act)[0])
        else:
            hand.check_or_call()
    assert sum(hand.winnings) == hand.pot == (8 if VARIANTS[variant].up_cards else 12)
    assert variant in Hand.__doc__


def test_in_short_deck_the_button_posts_and_acts_last():
    hand = Hand([200] * 3, (0, 2), variant="short_deck", ante=2)
    assert (hand.stacks, hand.to_act) == ([198, 198, 196], 0)


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        (lambda: Hand([9, 9], (1, 2), variant="snap"), "not 'snap'"),
        (lambda: Hand([9] * 7, (1, 2), variant="triple_draw"), "2 to 6 players"),
        (lambda: Hand([9] * 3, (1, 2), variant="razz", straddle=True), "no straddle"),
        (lambda: Hand([9, 9], (1, 2), variant="short_deck", deck="As 5d"), "without 5d"),
        (lambda: Hand([9, 9], (1, 2), variant="stud").fold(), "bring-in"),
        (lambda: Hand([9, 9], (1, 2)).discard(), "nobody's turn to draw"),
        (lambda: Hand([1, 1], (1, 2), variant="badugi", deck="2c3c4c5c").discard("6c"), "own"),
    ],
)
def test_what_a_variant_does_not_allow_is_refused(wrong, reason):
    with pytest.raises(Refusal, match=reason):
        wrong()
