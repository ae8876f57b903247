"""Ranking hands of exactly two hole cards and three from the board (HND-22).

There are up to a hundred such hands, so ranks and suits are searched apart, which is quicker.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from floorman.cards import lows, ranking
from floorman.cards.deck import Card, ace_low

_EIGHT = 7


def hands(hole: Sequence[Card], board: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    """Before the flop, each is just two hole cards."""
    for three in combinations(board, min(3, len(board))):
        for two in combinations(hole, 2):
            yield two + three


def high(hole: Sequence[Card], board: Sequence[Card]) -> int:
    if len(board) < 3:
        return max(map(ranking.strength, hands(hole, board)))
    twos = set(map(sum, combinations([1 << 3 * (card >> 2) for card in hole], 2)))
    threes = set(map(sum, combinations([1 << 3 * (card >> 2) for card in board], 3)))
    best = max([ranking.unsuited(two + three) for two in twos for three in threes])
    suits = [card & 3 for card in board]
    suit = sorted(suits)[len(suits) // 2]
    if suits.count(suit) >= 3:
        own, common = ([card for card in cards if card & 3 == suit] for cards in (hole, board))
        best = max([best, *map(ranking.strength, hands(own, common))])
    return best


def low(hole: Sequence[Card], board: Sequence[Card]) -> int:
    common = _low_ranks(board)
    return _low(_low_ranks(hole), common) if len(common) >= 3 else 0


def _low_ranks(cards: Sequence[Card]) -> frozenset[Card]:
    """Each rank from ace to eight among them, as a club."""
    return frozenset([card & ~3 for card in cards if ace_low(card) >> 2 <= _EIGHT])


def _low(own: frozenset[Card], common: frozenset[Card]) -> int:
    best = 0
    for two in combinations(own, 2):
        three = sorted(common.difference(two), key=ace_low)[:3]
        best = max(best, lows.eight_or_better([*two, *three]))
    return best
