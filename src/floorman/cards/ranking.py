"""Which poker hand is better (HND-6).

Each card has a key, and the sum of a hand's keys counts its cards by rank and by suit. The suit
counts tell whether there is a flush; otherwise the rank counts alone decide, and are looked up.
The tables fill as hands are met, up to about 80,000 entries.
"""

from collections.abc import Sequence
from functools import cache

from floorman.cards.deck import DECK, Card

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(1, 10)

_ACE = 12
_FIVE = 3

# The low 16 bits are four suit counters. They start at 3, so a fifth card sets a counter's top bit.
_NO_CARDS = 0x3333
_FLUSH_BITS = 0x8888
# A dict, so that an unknown card is an error and never the last card of the deck.
_KEYS = {card: (1 << 16 + 3 * (card >> 2)) + (1 << 4 * (card & 3)) for card in DECK}

_by_rank_counts: dict[int, int] = {}
_by_flush_ranks: dict[int, int] = {}

_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)


def strength(cards: Sequence[Card]) -> int:
    """Of the best five among up to seven different cards. Higher is better, and always above 0."""
    key = _NO_CARDS
    for card in cards:
        key += _KEYS[card]
    if key & _FLUSH_BITS:
        # Five of a suit among seven cards leave too few for a full house or quads.
        return _flush_strength(cards, (key & _FLUSH_BITS).bit_length() // 4 - 1)
    try:
        return _by_rank_counts[key >> 16]
    except KeyError:
        found = _by_rank_counts[key >> 16] = _unsuited_strength(cards)
        return found


def category(strength: int) -> int:
    """From HIGH_CARD to STRAIGHT_FLUSH."""
    return strength >> 20


def best_five(cards: Sequence[Card]) -> tuple[Card, ...]:
    """The cards that play, the most telling first. Of equal cards, the later given is taken."""
    best = strength(cards)
    left = list(reversed(cards))
    if category(best) in (FLUSH, STRAIGHT_FLUSH):
        suits = [card & 3 for card in cards]
        left = [card for card in left if suits.count(card & 3) >= 5]
    return with_ranks(left, ranks_of(best))


def with_ranks(cards: Sequence[Card], ranks: Sequence[int]) -> tuple[Card, ...]:
    """A card for each rank, in that order."""
    left, found = list(cards), []
    for rank in ranks:
        found.append(next(card for card in left if card >> 2 == rank))
        left.remove(found[-1])
    return tuple(found)


@cache
def describe(strength: int) -> str:
    """As a dealer announces it: "Full house, queens over sixes"."""
    return announce(category(strength), ranks_of(strength))


def announce(kind: int, ranks: Sequence[int]) -> str:
    names = [_NAMES[rank] for rank in ranks]
    if not names:
        return "No cards"
    many = [name + ("es" if name == "six" else "s") for name in names]
    if kind == STRAIGHT_FLUSH:
        return "Royal flush" if names[0] == "ace" else f"Straight flush, {names[0]} high"
    if kind == QUADS:
        return f"Four of a kind, {many[0]}"
    if kind == FULL_HOUSE:
        return f"Full house, {many[0]} over {many[3]}"
    if kind == FLUSH:
        return f"Flush, {names[0]} high"
    if kind == STRAIGHT:
        return f"Straight, {names[0]} high"
    if kind == TRIPS:
        return f"Three of a kind, {many[0]}"
    if kind == TWO_PAIR:
        return f"Two pair, {many[0]} and {many[2]}"
    if kind == PAIR:
        return f"Pair of {many[0]}"
    return f"{names[0].capitalize()} high"


def packed(kind: int, ranks: Sequence[int]) -> int:
    """The category, then four bits for each of five ranks. A missing card ranks below a deuce."""
    value = kind << 20
    for place, rank in enumerate(ranks[:5]):
        value |= rank + 1 << 16 - 4 * place
    return value


def ranks_of(strength: int) -> list[int]:
    return [digit - 1 for shift in (16, 12, 8, 4, 0) if (digit := strength >> shift & 15)]


def _straight(ranks: Sequence[int]) -> list[int]:
    """The best straight in `ranks`, which are distinct and falling; empty if there is none."""
    for start in range(len(ranks) - 4):
        if ranks[start] - ranks[start + 4] == 4:
            return list(ranks[start : start + 5])
    if len(ranks) >= 5 and ranks[0] == _ACE and ranks[-4] == _FIVE:
        return [*ranks[-4:], _ACE]
    return []


def _flush_strength(cards: Sequence[Card], suit: int) -> int:
    held = 0
    for card in cards:
        if card & 3 == suit:
            held |= 1 << (card >> 2)
    found = _by_flush_ranks.get(held)
    if found is None:
        ranks = [rank for rank in range(_ACE, -1, -1) if held >> rank & 1]
        run = _straight(ranks)
        found = packed(STRAIGHT_FLUSH, run) if run else packed(FLUSH, ranks)
        _by_flush_ranks[held] = found
    return found


def _unsuited_strength(cards: Sequence[Card]) -> int:
    ranks = sorted([card >> 2 for card in cards], reverse=True)
    # With a straight among seven cards there is no room for anything better but a flush.
    if run := _straight(list(dict.fromkeys(ranks))):
        return packed(STRAIGHT, run)
    return by_pairs(ranks)


def by_pairs(ranks: Sequence[int]) -> int:
    """The strength of falling ranks where straights and flushes do not count."""
    distinct = list(dict.fromkeys(ranks))
    if len(distinct) == len(ranks):
        return packed(HIGH_CARD, ranks)
    distinct.sort(key=ranks.count, reverse=True)
    most = ranks.count(distinct[0])
    made = [distinct[0]] * most
    if most < 4 and len(distinct) > 1 and ranks.count(distinct[1]) > 1:
        made += [distinct[1]] * 2
        kind = FULL_HOUSE if most == 3 else TWO_PAIR
    else:
        kind = (PAIR, TRIPS, QUADS)[most - 2]
    return packed(kind, made + [rank for rank in ranks if rank not in made])
