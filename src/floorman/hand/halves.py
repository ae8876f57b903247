"""The ways to win a pot, or half of one."""

from collections.abc import Callable, Sequence
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from floorman.cards import lows, ranking, short_deck
from floorman.cards.deck import Card, ace_low

Rank = Callable[[Sequence[Card]], int]
Pick = Callable[[Sequence[Card]], tuple[Card, ...]]


class Half(Struct, frozen=True):
    """`rank` and `five` take a player's cards and a board, which may be short or empty."""

    name: str
    """Either "high" or "low"."""
    rank: Callable[[list[Card], list[Card]], int]
    """Higher wins; 0 does not qualify."""
    five: Callable[[list[Card], list[Card]], tuple[Card, ...]]
    """The cards that play."""
    describe: Callable[[int], str]
    odd_chip: Callable[[Card], int] | None = None
    """Of tied hands, the one with the card that scores most here gets it. None goes by seat."""


def _any_cards(name: str, rank: Rank, pick: Pick, describe: Callable[[int], str]) -> Half:
    return Half(
        name,
        lambda hole, board: rank(hole + board),
        lambda hole, board: pick(hole + board),
        describe,
    )


def _two_and_three(name: str, rank: Rank, pick: Pick, describe: Callable[[int], str]) -> Half:
    """Exactly two hole cards and three from the board (HND-22)."""

    def hands(hole: list[Card], board: list[Card]) -> list[tuple[Card, ...]]:
        threes = list(combinations(board, min(3, len(board))))
        return [two + three for two in combinations(hole, 2) for three in threes]

    return Half(
        name,
        lambda hole, board: max(map(rank, hands(hole, board))),
        lambda hole, board: pick(max(hands(hole, board), key=rank)),
        describe,
    )


def _highest_card(card: Card) -> int:
    return card


def _lowest_card(card: Card) -> int:
    return -ace_low(card)


_HIGH = ("high", ranking.strength, ranking.best_five, ranking.describe)
_EIGHT = ("low", lows.eight_or_better, lows.lowest_five, lows.describe_ace_to_five)
_ACE_TO_FIVE = ("low", lows.ace_to_five, lows.lowest_five, lows.describe_ace_to_five)

HIGH = _any_cards(*_HIGH)
SHORT_DECK_HIGH = _any_cards("high", short_deck.strength, short_deck.best_five, short_deck.describe)
OMAHA_HIGH = _two_and_three(*_HIGH)
OMAHA_LOW = _two_and_three(*_EIGHT)
STUD_HIGH = replace(HIGH, odd_chip=_highest_card)
STUD_LOW = replace(_any_cards(*_EIGHT), odd_chip=_lowest_card)
RAZZ_LOW = replace(_any_cards(*_ACE_TO_FIVE), odd_chip=_lowest_card)
DEUCE_TO_SEVEN = _any_cards(
    "low", lows.deuce_to_seven, lows.deuce_to_seven_five, lows.describe_deuce_to_seven
)
BADUGI = _any_cards("low", lows.badugi, lows.badugi_cards, lows.describe_badugi)
