"""A hand as it stands. Only events change it."""

from floorman.cards.deck import UNKNOWN, Card
from floorman.hand.setup import Setup
from floorman.hand.variants import VARIANTS, Variant
from floorman.journal import Event

NOT_ACTED = -1


class HandEvent(Event, frozen=True):
    """None holds a hidden card: face-down cards are taken from the deck, which is sealed apart."""


class HandState:
    """Not a struct, on purpose: it holds the deck, and no encoder must be able to write it."""

    __slots__ = (
        "aggressor",
        "bet",
        "bets",
        "boards",
        "bringing_in",
        "dead",
        "dealt",
        "deck",
        "discard_pile",
        "discards",
        "double_bet",
        "drawing",
        "events",
        "exposed",
        "faced",
        "holes",
        "least_raise",
        "live",
        "mucked",
        "opener",
        "over",
        "put_in",
        "rabbit",
        "rake",
        "setup",
        "stacks",
        "street",
        "to_act",
        "turn",
        "twice",
        "up",
        "variant",
        "wagers",
        "with_chips",
        "won",
    )

    def __init__(self, setup: Setup, deck: list[Card], variant: Variant | None = None) -> None:
        players = len(setup.stacks)
        self.setup = setup
        self.variant = variant or VARIANTS[setup.variant]
        self.events: list[Event] = []
        self.over = False

        self.deck = deck if len(self.variant.deck) == 52 else _stripped(deck, self.variant)
        """Discards that are reshuffled join its end, so those cards are in it twice."""
        self.dealt = 0
        """Cards come off the deck in order: each live player's, then each board's. No burns."""
        self.street = -1
        self.boards: list[list[Card]] = [[] for _ in range(setup.boards)]
        self.holes: list[list[Card]] = [[] for _ in setup.stacks]
        self.exposed: list[tuple[Card, ...]] = [()] * players
        """Each player's cards that the whole table has seen."""
        self.up: list[tuple[Card, ...]] = [()] * players
        """Those of the exposed cards that were dealt face up."""
        self.discards: list[tuple[Card, ...]] = [()] * players
        self.discard_pile: tuple[Card, ...] = ()
        """The discards since the last reshuffle."""
        self.rabbit: tuple[Card, ...] = ()

        self.live = list(range(players))
        """Those who have not folded, in order."""
        self.with_chips = players
        """How many of the live are not all-in."""
        self.mucked: list[int] = []
        self.twice: tuple[int, ...] = ()
        """Those who agreed to run it twice."""

        self.stacks = list(setup.stacks)
        self.put_in = [0] * players
        """What others must match, this street's bet included."""
        self.dead = [0] * players
        self.won = [0] * players
        self.rake = [0] * players
        """The rake, as attributed to each player."""

        self.to_act: int | None = None
        self.turn = 0
        self.drawing = False
        self.bringing_in = False
        """The player to act must post the bring-in, or complete it."""
        self.opener = 0
        """The action on this street starts here, or with the next player who can bet."""
        self.bets = [0] * players
        self.bet = 0
        self.least_raise = 0
        self.double_bet = 0
        """The larger bet that an open pair allows on this street, or 0."""
        self.wagers = 0
        """Bets and raises on this street, for the fixed-limit cap."""
        self.faced = [NOT_ACTED] * players
        """The bet as it stood after each player last acted on this street."""
        self.aggressor: int | None = None

    def record(self, event: HandEvent) -> None:
        event.apply(self)
        self.events.append(event)

    def pay(self, player: int, amount: int) -> None:
        self.stacks[player] -= amount
        if not self.stacks[player]:
            self.with_chips -= 1

    def take_cards(self, count: int) -> list[Card]:
        top = self.dealt
        self.dealt = top + count
        return self.deck[top : top + count]

    def is_tabled(self, player: int) -> bool:
        return len(self.exposed[player]) == len(self.holes[player])

    @property
    def pot(self) -> int:
        """Everything put in so far, the bets in front of the players included."""
        return sum(self.put_in) + sum(self.dead)

    @property
    def has_draws_left(self) -> bool:
        return self.drawing or any(
            street.draw for street in self.variant.streets[self.street + 1 :]
        )

    @property
    def is_all_in(self) -> bool:
        """All-ins leave no more betting."""
        return self.to_act is None and self.with_chips < 2 and len(self.live) > 1


def _stripped(deck: list[Card], variant: Variant) -> list[Card]:
    """A full shuffled deck without the cards that the game leaves out is as well shuffled."""
    return [card for card in deck if card == UNKNOWN or card in variant.deck][: len(variant.deck)]
