"""Ranking with sixes to aces: a flush beats a full house, and A-6-7-8-9 is a straight."""

from collections.abc import Sequence

from floorman.cards import ranking
from floorman.cards.deck import Card
from floorman.cards.ranking import FLUSH, FULL_HOUSE, STRAIGHT, STRAIGHT_FLUSH, category

_FIRST_ACE, _FIRST_SIX = 48, 16
_ACE_TO_FIVE = 36


def strength(cards: Sequence[Card]) -> int:
    return _flush_and_full_house_swapped(ranking.strength(_as_played(cards)))


def best_five(cards: Sequence[Card]) -> tuple[Card, ...]:
    five = ranking.best_five(_as_played(cards))
    return tuple(card + _ACE_TO_FIVE if card < _FIRST_SIX else card for card in five)


def describe(value: int) -> str:
    return ranking.describe(_flush_and_full_house_swapped(value))


def _as_played(cards: Sequence[Card]) -> Sequence[Card]:
    """With aces standing in for fives, if the straight that they make is the best hand."""
    lowered = [card - _ACE_TO_FIVE if card >= _FIRST_ACE else card for card in cards]
    low = ranking.strength(lowered)
    helps = category(low) in (STRAIGHT, STRAIGHT_FLUSH) and low > ranking.strength(cards)
    return lowered if helps else cards


def _flush_and_full_house_swapped(value: int) -> int:
    kind = category(value)
    return value + (((kind == FLUSH) - (kind == FULL_HOUSE)) << 20)
