"""The ways to win a pot, or half of one."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from floorman.cards import lows, omaha, ranking, short_deck
from floorman.cards.deck import Card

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
    odd_chip_by_card: bool = False
    """It goes to the tied hand with the highest card (HND-8), and otherwise by seat."""


def _any_cards(name: str, rank: Rank, pick: Pick, describe: Callable[[int], str]) -> Half:
    return Half(
        name,
        lambda hole, board: rank(hole + board),
        lambda hole, board: pick(hole + board),
        describe,
    )


def _two_and_three(half: Half, rank: Callable[[list[Card], list[Card]], int]) -> Half:
    def five(hole: list[Card], board: list[Card]) -> tuple[Card, ...]:
        best = max(omaha.hands(hole, board), key=lambda cards: half.rank([*cards], []))
        return half.five([*best], [])

    return replace(half, rank=rank, five=five)


_EIGHT_LOW = _any_cards("low", lows.eight_or_better, lows.lowest_five, lows.describe_ace_to_five)
_ANY_LOW = _any_cards("low", lows.ace_to_five, lows.lowest_five, lows.describe_ace_to_five)

HIGH = Half(
    "high",
    ranking.with_board,
    lambda hole, board: ranking.best_five(hole + board),
    ranking.describe,
)
SHORT_DECK_HIGH = _any_cards("high", short_deck.strength, short_deck.best_five, short_deck.describe)
OMAHA_HIGH = _two_and_three(HIGH, omaha.high)
OMAHA_LOW = _two_and_three(_EIGHT_LOW, omaha.low)
STUD_HIGH = replace(HIGH, odd_chip_by_card=True)
STUD_LOW = replace(_EIGHT_LOW, odd_chip_by_card=True)
RAZZ_LOW = replace(_ANY_LOW, odd_chip_by_card=True)
DEUCE_TO_SEVEN = _any_cards(
    "low", lows.deuce_to_seven, lows.deuce_to_seven_five, lows.describe_deuce_to_seven
)
BADUGI = _any_cards("low", lows.badugi, lows.badugi_cards, lows.describe_badugi)
