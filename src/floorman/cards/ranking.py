"""Which poker hand is better (HND-6).

Each card has a key, and the sum of a hand's keys counts its cards by rank and by suit. The suit
counts tell whether there is a flush; otherwise the rank counts alone decide, and are looked up.
The tables fill as hands are met, up to about 80,000 entries.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from floorman.cards.deck import DECK, Card

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(1, 10)

Tally = int
"""How many cards there are of each rank: an octal digit each, with the deuces' last."""

_ONE_OF_EACH: Tally = 0o1_111_111_111_111
_WHEEL: Tally = 0o1_000_000_001_111

# The low 16 bits are four suit counters. They start at 3, so a fifth card sets a counter's top bit.
_NO_CARDS = 0x3333
_FLUSH_BITS = 0x8888
# A dict, so that an unknown card is an error and never the last card of the deck.
_key_of = {card: (1 << 16 + 3 * (card >> 2)) + (1 << 4 * (card & 3)) for card in DECK}.__getitem__

_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)


def strength(cards: Sequence[Card]) -> int:
    """Of the best five among up to seven different cards. Higher is better, and always above 0."""
    key = sum(map(_key_of, cards), _NO_CARDS)
    if key & _FLUSH_BITS:
        # Five of a suit among seven cards leave too few for a full house or quads.
        return _flush_strength(cards, (key & _FLUSH_BITS).bit_length() // 4 - 1)
    return unsuited(key >> 16)


def with_board(hole: list[Card], board: list[Card]) -> int:
    return strength(hole + board)


def tally(cards: Iterable[Card]) -> Tally:
    return sum(map(_key_of, cards)) >> 16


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


_FIVE_HIGH = packed(0, (3, 2, 1, 0, 12))


def ranks_of(strength: int) -> list[int]:
    return [digit - 1 for shift in (16, 12, 8, 4, 0) if (digit := strength >> shift & 15)]


def _flush_strength(cards: Sequence[Card], suit: int) -> int:
    return suited(tally([card for card in cards if card & 3 == suit]))


@cache
def suited(held: Tally) -> int:
    """The strength of five or more cards of one suit."""
    run = _straight(held)
    return STRAIGHT_FLUSH << 20 | run if run else FLUSH << 20 | _falling(held)


@cache
def unsuited(counts: Tally) -> int:
    """The strength of cards that make no flush."""
    # With a straight among seven cards there is no room for anything better but a flush.
    run = _straight((counts | counts >> 1 | counts >> 2) & _ONE_OF_EACH)
    return STRAIGHT << 20 | run if run else _by_pairs(counts)


def by_pairs(ranks: Iterable[int]) -> int:
    """The strength of these ranks where straights and flushes do not count."""
    return _by_pairs(sum([1 << 3 * rank for rank in ranks]))


def _by_pairs(counts: Tally) -> int:
    """A digit times 0x11000 is that rank in the first two of the five places, and so on."""
    odd, paired = counts & _ONE_OF_EACH, counts >> 1 & _ONE_OF_EACH
    trips, quads = odd & paired, counts >> 2 & _ONE_OF_EACH
    held = odd | paired | quads
    if not (paired or quads):
        return HIGH_CARD << 20 | _falling(held)
    first, best = _highest(quads or trips or paired)
    if quads:
        return QUADS << 20 | first * 0x11110 | _falling(held - best) >> 16
    if paired == best and trips:
        return TRIPS << 20 | first * 0x11100 | _falling(held - best) >> 12
    if paired == best:
        return PAIR << 20 | first * 0x11000 | _falling(held - best) >> 8
    second, pair = _highest(paired - best)
    if trips:
        return FULL_HOUSE << 20 | first * 0x11100 | second * 0x11
    return TWO_PAIR << 20 | first * 0x11000 | second * 0x110 | _falling(held - best - pair) >> 16


@cache
def _highest(held: Tally) -> tuple[int, Tally]:
    """Its digit in a strength, and its tally. From here on, a tally has at most one of a rank."""
    rank = held.bit_length() // 3
    return rank + 1, 1 << 3 * rank


@cache
def _falling(held: Tally) -> int:
    """The digits of the highest five."""
    if not held:
        return 0
    digit, top = _highest(held)
    return digit << 16 | _falling(held - top) >> 4


@cache
def _straight(held: Tally) -> int:
    """The digits of the best straight, or 0."""
    if starts := held & held >> 3 & held >> 6 & held >> 9 & held >> 12:
        return _falling(_highest(starts)[1] * 0o11111)
    return _FIVE_HIGH if held & _WHEEL == _WHEEL else 0
