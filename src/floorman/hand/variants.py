"""Games as data: what each street deals, who opens, and how each half of the pot is won."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct

from floorman.cards.chances import RunOut
from floorman.cards.deck import DECK, SHORT_DECK, Card, ace_low
from floorman.cards.lows import ace_to_five
from floorman.cards.ranking import strength
from floorman.hand import halves
from floorman.hand.halves import Half
from floorman.rules.settings import Limit

Forced = Literal["blinds", "button_blind", "bring_in"]


class Street(Struct, frozen=True):
    name: str
    down: int = 0
    up: int = 0
    board: int = 0
    draw: bool = False
    """Each player, all-in or not, may change cards before the betting."""
    big_bet: bool = False
    open_pair_doubles: bool = False
    """In fixed limit, a pair showing lets anyone choose the big bet."""


class UpCards(Struct, frozen=True):
    """How the cards showing decide who starts. The highest score does; of equals, the first."""

    brings_in: Callable[[Card], int]
    opens: Callable[[Sequence[Card]], int]


class Variant(Struct, frozen=True, dict=True):
    name: str
    streets: tuple[Street, ...]
    halves: tuple[Half, ...]
    """An odd chip goes to the earlier half."""
    most_players: int
    """The deck is enough for this many, with two boards if the game has a board."""
    limit: Limit
    """The usual one. Any limit can be dealt."""
    forced: Forced = "blinds"
    """With "button_blind" all ante, and the button alone posts a "big_blind". With "bring_in" all
    ante, there are no blinds, and the hand itself asks for `Setup.bring_in`."""
    up_cards: UpCards | None = None
    deck: tuple[Card, ...] = DECK
    """A hand is given all 52 cards, and takes out the others."""

    @cached_property
    def has_board(self) -> bool:
        return any(street.board for street in self.streets)

    @cached_property
    def has_draws(self) -> bool:
        return any(street.draw for street in self.streets)

    @property
    def run_out(self) -> RunOut | None:
        """For `winning_chances`. None in a draw game, where hands stay hidden until the end."""
        if self.has_draws:
            return None
        hole = sum(street.down + street.up for street in self.streets)
        board = sum(street.board for street in self.streets)
        return RunOut(tuple(half.rank for half in self.halves), hole, board, self.deck)


def _flop_streets(down: int) -> tuple[Street, ...]:
    return (
        Street("preflop", down=down),
        Street("flop", board=3),
        Street("turn", board=1, big_bet=True),
        Street("river", board=1, big_bet=True),
    )


def _stud_streets(open_pair_doubles: bool = False) -> tuple[Street, ...]:
    return (
        Street("third street", down=2, up=1),
        Street("fourth street", up=1, open_pair_doubles=open_pair_doubles),
        Street("fifth street", up=1, big_bet=True),
        Street("sixth street", up=1, big_bet=True),
        Street("seventh street", down=1, big_bet=True),
    )


def _triple_draw_streets(down: int) -> tuple[Street, ...]:
    return (
        Street("predraw", down=down),
        Street("first draw", draw=True),
        Street("second draw", draw=True, big_bet=True),
        Street("third draw", draw=True, big_bet=True),
    )


_LOW_CARD_THEN_HIGH_HAND = UpCards(brings_in=lambda card: -card, opens=strength)
_HIGH_CARD_THEN_LOW_HAND = UpCards(brings_in=ace_low, opens=ace_to_five)

VARIANTS = {
    "holdem": Variant("Hold'em", _flop_streets(2), (halves.HIGH,), 10, "no_limit"),
    "omaha": Variant("Omaha", _flop_streets(4), (halves.OMAHA_HIGH,), 10, "pot_limit"),
    "omaha5": Variant("Five-card Omaha", _flop_streets(5), (halves.OMAHA_HIGH,), 8, "pot_limit"),
    "omaha_hi_lo": Variant(
        "Omaha high-low", _flop_streets(4), (halves.OMAHA_HIGH, halves.OMAHA_LOW), 10, "fixed_limit"
    ),
    "stud": Variant(
        "Seven-card stud",
        _stud_streets(open_pair_doubles=True),
        (halves.STUD_HIGH,),
        8,
        "fixed_limit",
        "bring_in",
        _LOW_CARD_THEN_HIGH_HAND,
    ),
    "stud_hi_lo": Variant(
        "Stud high-low",
        _stud_streets(),
        (halves.STUD_HIGH, halves.STUD_LOW),
        8,
        "fixed_limit",
        "bring_in",
        _LOW_CARD_THEN_HIGH_HAND,
    ),
    "razz": Variant(
        "Razz",
        _stud_streets(),
        (halves.RAZZ_LOW,),
        8,
        "fixed_limit",
        "bring_in",
        _HIGH_CARD_THEN_LOW_HAND,
    ),
    "short_deck": Variant(
        "Short deck",
        _flop_streets(2),
        (halves.SHORT_DECK_HIGH,),
        9,
        "no_limit",
        "button_blind",
        deck=SHORT_DECK,
    ),
    "single_draw": Variant(
        "2-7 single draw",
        (Street("predraw", down=5), Street("draw", draw=True, big_bet=True)),
        (halves.DEUCE_TO_SEVEN,),
        7,
        "no_limit",
    ),
    "triple_draw": Variant(
        "2-7 triple draw", _triple_draw_streets(5), (halves.DEUCE_TO_SEVEN,), 6, "fixed_limit"
    ),
    "badugi": Variant("Badugi", _triple_draw_streets(4), (halves.BADUGI,), 8, "fixed_limit"),
}
