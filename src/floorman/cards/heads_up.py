"""Two Hold'em hands' exact chances before the flop, without dealing all 1,712,304 boards.

Boards with the same ranks have the same winner unless someone makes a flush. So the 6,175 sets of
ranks are judged as if nobody could, and then the boards that give a flush are put right.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb

from floorman.cards.deck import Card
from floorman.cards.ranking import Tally, suited, tally, unsuited

_BOARD = 5

_Verdicts = dict[Tally, tuple[int, int, int]]
"""By a board's ranks: each hand's strength without a flush, and the first's halves of the pot."""


def share_before_flop(one: Sequence[Card], other: Sequence[Card], unseen: list[Card]) -> Fraction:
    """The share of the pot that `one` can expect."""
    ones, others, halves = tally(one), tally(other), 0
    verdicts: _Verdicts = {}
    for board, ways in _draws(unseen, _BOARD)[_BOARD]:
        first, second = unsuited(ones + board), unsuited(others + board)
        won = (first > second) + (first >= second)
        verdicts[board] = first, second, won
        halves += ways * won
    for suit in range(4):
        halves += _won_by_flushes(suit, one, other, unseen, verdicts)
    return Fraction(halves, 2 * comb(len(unseen), _BOARD))


def _won_by_flushes(
    suit: int, one: Sequence[Card], other: Sequence[Card], unseen: list[Card], verdicts: _Verdicts
) -> int:
    """The halves that flushes in this suit win for `one`, less those that they lose."""
    ones, others, left = (
        [tally([card]) for card in cards if card & 3 == suit] for cards in (one, other, unseen)
    )
    most_held, change = max(len(ones), len(others)), 0
    off_suit = _draws([card for card in unseen if card & 3 != suit], most_held)
    for off, rests in enumerate(off_suit):
        for in_suit in map(sum, combinations(left, _BOARD - off)):
            first_flush = suited(sum(ones, in_suit)) if len(ones) >= off else 0
            second_flush = suited(sum(others, in_suit)) if len(others) >= off else 0
            for rest, ways in rests:
                first, second, won = verdicts[in_suit + rest]
                first, second = first_flush or first, second_flush or second
                change += ways * ((first > second) + (first >= second) - won)
    return change


def _draws(cards: list[Card], most: int) -> list[list[tuple[Tally, int]]]:
    """For each number of these cards up to `most`: the ranks they may have, in how many ways."""
    by_size: list[list[tuple[Tally, int]]] = [[(0, 1)], *([] for _ in range(most))]
    for rank, left in Counter(tally([card]) for card in cards).items():
        for size in range(most, 0, -1):
            for taken in range(1, min(left, size) + 1):
                added, choices = rank * taken, comb(left, taken)
                by_size[size] += [(r + added, ways * choices) for r, ways in by_size[size - taken]]
    return by_size
