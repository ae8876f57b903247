"""Ranking for low: ace-to-five, eight or better, deuce-to-seven and badugi.

As with high hands, a higher value wins. Each is a high hand's strength taken from `_TOP`.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations

from floorman.cards import ranking
from floorman.cards.deck import RANKS, Card, ace_low
from floorman.cards.ranking import FLUSH, HIGH_CARD, by_pairs, category, packed, ranks_of

_TOP = 10 << 20
_WORST_EIGHT = _TOP - packed(HIGH_CARD, (7, 6, 5, 4, 3))
_WHEEL, _ACE_FIVE = (3, 2, 1, 0, 12), (12, 3, 2, 1, 0)
_NOT_STRAIGHTS = {
    packed(ranking.STRAIGHT, _WHEEL): packed(HIGH_CARD, _ACE_FIVE),
    packed(ranking.STRAIGHT_FLUSH, _WHEEL): packed(FLUSH, _ACE_FIVE),
}


def ace_to_five(cards: Sequence[Card]) -> int:
    """The lowest five. Aces are low, and only pairs count against a hand."""
    return _lowest(tuple(sorted([ace_low(card) >> 2 for card in cards], reverse=True)))


@cache
def _lowest(ranks: tuple[int, ...]) -> int:
    if len(distinct := sorted(set(ranks))) >= 5:
        return _TOP - packed(HIGH_CARD, distinct[4::-1])
    return _TOP - min(map(by_pairs, combinations(ranks, min(5, len(ranks)))))


def eight_or_better(cards: Sequence[Card]) -> int:
    """0 without five different ranks from ace to eight (HND-22)."""
    value = ace_to_five(cards)
    return value if value >= _WORST_EIGHT and len(cards) >= 5 else 0


def lowest_five(cards: Sequence[Card]) -> tuple[Card, ...]:
    return ranking.with_ranks(cards, _ace_high(ace_to_five(cards)))


def describe_ace_to_five(value: int) -> str:
    return _announce(category(_TOP - value), _ace_high(value)) if value else "No low"


def deuce_to_seven(cards: Sequence[Card]) -> int:
    """Of five cards, the worst high hand. Aces are only high, so A-5-4-3-2 is no straight."""
    high = ranking.strength(cards)
    return _TOP - _NOT_STRAIGHTS.get(high, high)


def deuce_to_seven_five(cards: Sequence[Card]) -> tuple[Card, ...]:
    return ranking.with_ranks(cards, ranks_of(_TOP - deuce_to_seven(cards)))


def describe_deuce_to_seven(value: int) -> str:
    return _announce(category(_TOP - value), ranks_of(_TOP - value))


def badugi(cards: Sequence[Card]) -> int:
    """The most cards of different ranks and suits, and then the lowest. Aces are low."""
    playing = badugi_cards(cards)
    return _TOP - packed(5 - len(playing), [ace_low(card) >> 2 for card in playing])


def badugi_cards(cards: Sequence[Card]) -> tuple[Card, ...]:
    """Those that play, the highest first."""
    return _badugi_among(tuple(sorted(cards, key=ace_low, reverse=True)))


@lru_cache(maxsize=4096)
def _badugi_among(falling: tuple[Card, ...]) -> tuple[Card, ...]:
    for size in range(len(falling), 0, -1):
        unmatched = [
            some
            for some in combinations(falling, size)
            if len({card >> 2 for card in some}) == len({card & 3 for card in some}) == size
        ]
        if unmatched:
            return min(unmatched, key=lambda some: [ace_low(card) >> 2 for card in some])
    return ()


def describe_badugi(value: int) -> str:
    ranks = _ace_high(value)
    size = ("No cards", "One card", "Two cards", "Three cards", "Badugi")[len(ranks)]
    return f"{size}, {_spelled(ranks)}"


def _ace_high(value: int) -> list[int]:
    """The ranks in an ace-low value, numbered as cards have them."""
    return [(rank - 1) % 13 for rank in ranks_of(_TOP - value)]


def _announce(kind: int, ranks: Sequence[int]) -> str:
    return f"{_spelled(ranks)} low" if kind == HIGH_CARD else ranking.announce(kind, ranks)


def _spelled(ranks: Sequence[int]) -> str:
    return "-".join(RANKS[rank].replace("T", "10") for rank in ranks)
