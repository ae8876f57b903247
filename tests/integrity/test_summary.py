import pytest

from floorman.cards.deck import parse_cards
from floorman.history.phh_file import written_hands
from floorman.integrity import measures
from floorman.integrity.chances import chances_in, passed
from floorman.integrity.holdings import FAIR, GOOD, STRONG, UNGRADED, WEAK, grade
from floorman.integrity.written import summary_of
from floorman.rules.settings import HouseRules
from tests.history.writing import phh

HOLES = "7c2d KhKd AsQs"
TO_THE_END = "d db Kc9h4s, p2 cc, p3 cc, d db 3d, p2 cc, p3 cc, d db Jc, p2 cc, p3 cc"


def summary(actions, holes=HOLES, **fields):
    [written] = written_hands([phh(actions, holes, players="['A', 'B', 'C']", **fields).encode()])
    return summary_of("a.phh", written, HouseRules())


def counted(hand, measure):
    return [(me, other, taken) for of, me, other, _, taken in chances_in(hand) if of is measure]


@pytest.mark.parametrize(
    ("variant", "hole", "board", "expected"),
    [
        ("holdem", "7c2d", "", WEAK),
        ("holdem", "8c7c", "", FAIR),
        ("holdem", "5c5d", "", GOOD),
        ("holdem", "AcKd", "", STRONG),
        ("holdem", "AcKd", "9h9s2c", WEAK),
        ("holdem", "Ac2d", "9h8s2c", FAIR),
        ("holdem", "TcTd", "9h8s2c", GOOD),
        ("holdem", "9c8d", "9h8s2c", STRONG),
        ("holdem", "Ac??", "", UNGRADED),
        ("omaha", "AcAd3h4s", "9c8c2c", WEAK),
        ("omaha", "AcKc3h4s", "9c8c2c", STRONG),
        ("razz", "Ac2d3h", "", UNGRADED),
    ],
)
def test_a_hand_is_graded_by_what_it_adds_to_the_board(variant, hole, board, expected):
    assert grade(variant, parse_cards(hole), parse_cards(board)) == expected


def test_each_move_knows_what_the_player_faced():
    hand = summary("p3 cbr 6, p1 cbr 20, p2 f, p3 cbr 60, p1 f")
    assert [(m.player, m.kind, m.grade, m.call, m.pot, m.bettor, m.live) for m in hand.moves] == [
        (2, "raise", STRONG, 2, 3, None, (0, 1, 2)),
        (0, "raise", WEAK, 5, 9, 2, (0, 1, 2)),
        (1, "fold", STRONG, 18, 28, 0, (0, 1, 2)),
        (2, "raise", STRONG, 14, 28, 0, (0, 2)),
        (0, "fold", WEAK, 40, 82, 2, (0, 2)),
    ]
    assert (passed(hand, 0, 2), passed(hand, 1, 2), passed(hand, 2, 0)) == (20, 2, 0)
    assert sorted(counted(hand, measures.GIFTS)) == [(0, 2, True), (2, 0, False)]


def test_cards_that_only_a_showdown_revealed_grade_no_move():
    hand = summary(f"p3 cc, p1 f, p2 cc, {TO_THE_END}, p2 sm KhKd, p3 sm AsQs", "???? ???? ????")
    assert {move.grade for move in hand.moves} == {UNGRADED}


def test_checks_beside_an_all_in_are_told_from_checks_between_two():
    hand = summary(
        f"p3 cc, p1 cbr 10, p2 cc, p3 cc, {TO_THE_END}", starting_stacks="[10, 100, 100]"
    )
    assert counted(hand, measures.BETS_BESIDE_ALL_IN) == [(1, 2, False), (2, 1, False)] * 3
    assert counted(hand, measures.CHECKED_DOWN) == [(1, 2, True), (2, 1, True)]
    assert counted(hand, measures.BETS_ALONE) == []


def test_folding_for_the_last_chip_is_counted():
    hand = summary("p3 cbr 99, p1 f, p2 cbr 100, p3 f")
    assert counted(hand, measures.CHEAP_FOLDS) == [(2, 1, True)]
