"""Games as data: what each street deals, and how each half of the pot is won."""

from collections.abc import Callable

from msgspec import Struct

from floorman.cards.deck import Card
from floorman.cards.ranking import best_five, describe, strength


class Street(Struct, frozen=True):
    name: str
    down: int = 0
    up: int = 0
    board: int = 0
    draw: bool = False
    """Each player may change cards before the betting."""
    big_bet: bool = False


class Half(Struct, frozen=True):
    """One way to win. The functions take a player's cards and a board."""

    rank: Callable[[list[Card], list[Card]], int]
    """Higher wins; 0 does not qualify."""
    five: Callable[[list[Card], list[Card]], tuple[Card, ...]]
    describe: Callable[[int], str]


class Variant(Struct, frozen=True):
    name: str
    streets: tuple[Street, ...]
    halves: tuple[Half, ...]
    """An odd chip goes to the earlier half."""


HIGH = Half(
    rank=lambda hole, board: strength(hole + board),
    five=lambda hole, board: best_five(hole + board),
    describe=describe,
)

VARIANTS = {
    "holdem": Variant(
        "Hold'em",
        (
            Street("preflop", down=2),
            Street("flop", board=3),
            Street("turn", board=1, big_bet=True),
            Street("river", board=1, big_bet=True),
        ),
        (HIGH,),
    ),
}
