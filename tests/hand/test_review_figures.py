"""Habits and luck, on hands whose answers are worked out beside them."""

import pytest
from msgspec.structs import asdict

from floorman.cards.deck import DECK, UNKNOWN, parse_cards
from floorman.hand import betting, dealer, showdown
from floorman.hand.habits import habits_in
from floorman.hand.luck import luck_in, may_have_luck
from floorman.hand.setup import Post, Setup
from floorman.hand.spots import shares_at, spot_of
from floorman.hand.state import HandState
from floorman.hand.variants import VARIANTS
from tests.history.random_hands import random_hands

BLINDS = (Post(0, "small_blind", 5), Post(1, "big_blind", 10))


def played(stacks, *actions, cards="", posts=BLINDS, twice=False, **setup):
    """An action is "fold", "call" (or check) or an amount to raise to."""
    top = parse_cards(cards)
    hand = HandState(Setup(stacks, posts, 10, **setup), top + [c for c in DECK if c not in top])
    for action in actions:
        dealer.play_on(hand)
        if isinstance(action, int):
            betting.raise_to(hand, action)
        else:
            {"fold": betting.fold, "call": betting.check_or_call}[action](hand)
    if twice:
        showdown.turn_up(hand)
        dealer.run_twice(hand, hand.live)
    dealer.play_on(hand)
    return hand


def habits(hand):
    """For each count that anyone has: every player's."""
    rows = [asdict(own) for own in habits_in(hand.setup, hand.events)]
    return {name: [row[name] for row in rows] for name in rows[0] if any(r[name] for r in rows)}


def test_a_raised_and_reraised_pot() -> None:
    first_round = (30, "call", 90, "fold", 200, "fold", "call")
    hand = played((1000,) * 4, *first_round, "call", 50, 150, "call", 100, "fold")
    assert habits(hand) == {
        "had_turn": [1, 1, 1, 1],
        "put_in": [1, 0, 1, 1],
        "raised": [1, 0, 1, 0],
        "could_three_bet": [1, 0, 0, 1],
        "three_bet": [1, 0, 0, 0],
        "later_wagers": [2, 0, 1, 0],
        "later_calls": [0, 0, 1, 0],
    }


def test_a_walk_is_no_turn_and_a_checked_blind_is_not_voluntary() -> None:
    assert habits(played((1000,) * 3, "fold", "fold")) == {"had_turn": [1, 0, 1]}
    limped = played((1000,) * 3, "fold", "call", "call", "fold")
    assert habits(limped) == {"had_turn": [1, 1, 1], "put_in": [1, 0, 0]}


def test_one_who_cannot_raise_has_no_chance_to_three_bet() -> None:
    short = played((1000, 30, 1000), 30, "fold", "call")
    assert habits(short)["could_three_bet"] == [1, 0, 0]
    nobody_left_to_call = played((1000, 1000, 100), 100, "fold", "call")
    assert habits(nobody_left_to_call)["could_three_bet"] == [1, 0, 0]


def test_a_bring_in_is_forced_and_completing_it_is_a_raise() -> None:
    antes = tuple(Post(player, "ante", 1) for player in range(3))
    stud = {"variant": "stud", "limit": "fixed_limit", "bring_in": 3, "posts": antes}
    hand = played((500,) * 3, "call", 10, "fold", "fold", cards="AsAh2c KsKhKd QsQhQd", **stud)
    assert habits(hand) == {
        "had_turn": [1, 1, 1],
        "put_in": [0, 1, 0],
        "raised": [0, 1, 0],
        "could_three_bet": [1, 0, 1],
    }


def test_a_bomb_pot_has_no_first_round_and_a_void_hand_counts_for_nothing() -> None:
    antes = (Post(0, "ante", 20), Post(1, "ante", 20))
    hand = played((500, 500), 30, "call", posts=antes, bomb_pot=True)
    assert habits(hand) == {"later_wagers": [1, 0], "later_calls": [0, 1]}
    dealer.void(hand)
    assert habits(hand) == {}


# On the turn, of the 42 unseen cards, the 2 kings win for player 1 and the 2 queens for player 2.
CARDS = "AsAh KsKh QsQh 2c7d9c 3d"
TO_THE_TURN = ("call",) * 6


def luck(hand):
    assert may_have_luck(hand.events)
    return luck_in(hand.setup, hand.events)


def test_each_pot_is_shared_among_those_who_can_win_it() -> None:
    hand = played((140, 350, 350), *TO_THE_TURN, 130, 340, "call", cards=f"{CARDS} Qd")
    assert hand.won == [0, 0, 840]
    # The main pot of 420 is worth 380, 20 and 20, and the side pot of 420 is worth 400 and 20.
    assert luck(hand) == [-380, -420, 800]


def test_the_fair_share_is_of_the_raked_pot_however_often_it_is_run() -> None:
    all_in = ((350,) * 3, *TO_THE_TURN, 340, "call", "call")
    raked = played(*all_in, cards=f"{CARDS} 4h", rake_per_million=200_000)
    assert (raked.won, luck(raked)) == ([840, 0, 0], [80, -40, -40])
    twice = played(*all_in, cards=f"{CARDS} 4h Kd", twice=True)
    assert (twice.won, luck(twice)) == ([525, 525, 0], [-425, 475, -50])


def test_a_folded_hand_is_not_looked_at() -> None:
    for folded in "QsQh", "KdKc":
        cards = f"AsAh KsKh {folded} 2c7d9c 3d 4h"
        hand = played((215,) * 3, *TO_THE_TURN, 205, "call", "fold", cards=cards)
        assert luck(hand) == [20, -20, 0], "2 of 44 cards win a pot of 440"


def test_there_is_no_luck_without_cards_to_come_or_with_the_hands_face_down() -> None:
    river = played((350,) * 3, *("call",) * 9, 340, "call", "call", cards=CARDS)
    unseen = played((350,) * 3, 350, "call", "call", cards=CARDS, all_in_face_up=False)
    for hand in river, unseen:
        assert not may_have_luck(hand.events)
        assert luck_in(hand.setup, hand.events) == [0, 0, 0]


@pytest.mark.parametrize("variant", VARIANTS)
def test_luck_only_changes_hands(variant, monkeypatch) -> None:
    monkeypatch.setattr("floorman.cards.chances._MOST_HANDS", 60)
    monkeypatch.setattr("floorman.hand.luck.shares_at", shares_at.__wrapped__)
    for _, hand in random_hands(variant, 30):
        found = luck_in(hand.setup, hand.events)
        assert abs(sum(found)) <= len(found) / 2
        assert may_have_luck(hand.events) or not any(found)


def test_unseen_cards_count_as_random() -> None:
    unseen = [UNKNOWN] * 2
    (aces, _), exact = shares_at(spot_of("holdem", [parse_cards("AsAh"), unseen], [[]]))
    assert (aces, exact) == (pytest.approx(0.852, abs=0.02), False)
    # Four kings on the board: an ace ties with any of the 3 others, which 129 of 990 hands hold.
    river = spot_of("holdem", [parse_cards("As2h"), unseen], [parse_cards("KsKhKdKc3d")])
    assert shares_at(river) == (pytest.approx((1 - 129 / 1980, 129 / 1980)), True)
