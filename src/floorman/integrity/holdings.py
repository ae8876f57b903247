"""How good a hand looks to its holder: coarse, and used only to compare like with like."""

from collections.abc import Sequence

from floorman.cards import omaha, ranking
from floorman.cards.deck import UNKNOWN, Card

UNGRADED, WEAK, FAIR, GOOD, STRONG = range(5)
GRADES = 5

_EIGHT, _TEN, _QUEEN, _ACE = 6, 8, 10, 12


def grade(variant: str, hole: Sequence[Card], board: Sequence[Card]) -> int:
    """Hold'em is graded throughout, and Omaha high from the flop."""
    if UNKNOWN in hole or UNKNOWN in board:
        return UNGRADED
    if variant == "holdem":
        return _holdem(hole, board) if board else _starting(*hole)
    if variant in ("omaha", "omaha5") and board:
        return _omaha(hole, board)
    return UNGRADED


def _starting(one: Card, other: Card) -> int:
    high, low = (one >> 2, other >> 2) if one > other else (other >> 2, one >> 2)
    if high == low:
        return STRONG if high >= _TEN else GOOD
    if low >= _TEN:
        return STRONG if high == _ACE and low >= _QUEEN else GOOD
    suited = one & 3 == other & 3
    if high == _ACE:
        return GOOD if suited or low >= _EIGHT else FAIR
    return FAIR if low >= _EIGHT or (suited and (high >= _QUEEN or high - low <= 2)) else WEAK


def _holdem(hole: Sequence[Card], board: Sequence[Card]) -> int:
    kind = ranking.category(ranking.strength([*hole, *board]))
    if kind == ranking.category(ranking.strength(board)):
        return WEAK
    if kind > ranking.TWO_PAIR:
        return STRONG
    ranks, one, other = [card >> 2 for card in board], hole[0] >> 2, hole[1] >> 2
    if one != other and one in ranks and other in ranks:
        return STRONG
    paired = one if one == other or one in ranks else other
    return GOOD if paired >= max(ranks) else FAIR


def _omaha(hole: Sequence[Card], board: Sequence[Card]) -> int:
    kind = ranking.category(omaha.high(list(hole), list(board)))
    if kind <= max(ranking.PAIR, ranking.category(ranking.strength(board))):
        return WEAK
    return FAIR if kind == ranking.TWO_PAIR else GOOD if kind <= ranking.STRAIGHT else STRONG
