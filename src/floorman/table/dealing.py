"""Starting a hand at a table."""

from collections.abc import Callable, Sequence

from floorman.cards.secret import SECRET_BYTES, Secret, commitment, shuffled
from floorman.hand.setup import Setup
from floorman.rules.settings import HouseRules
from floorman.table import play
from floorman.table.events import ButtonDrawn, HandStarted
from floorman.table.state import Customs, Table

BANK_REFILL_MS = 1000
"""A time bank grows back by this much with each hand."""


def customs(rules: HouseRules) -> Customs:
    clock = rules.clock
    return Customs(
        turn_ms=clock.turn_seconds * 1000,
        extra_ms=clock.disconnect_seconds * 1000 if clock.disconnect_time_for == "everyone" else 0,
        bank_ms=clock.time_bank_seconds * 1000,
        bank_refill_ms=BANK_REFILL_MS,
        run_twice=rules.cash.run_twice,
        chop=rules.cash.chop,
        rabbit_hunting=rules.hand.rabbit_hunting,
        show_any_time=rules.hand.show_cards == "any_time",
        void_on_fault=rules.hand.server_fault == "void",
    )


def draw_for_button(table: Table, entropy: Callable[[int], bytes]) -> int:
    """HND-21: cards are numbered by rank, and then by suit."""
    deck = shuffled(entropy(SECRET_BYTES))
    draw = tuple((seat, table.seat(seat).member, deck.pop()) for seat in table.ready())
    table.record(ButtonDrawn(draw))
    return max(draw, key=lambda drew: drew[2])[0]


def deal_hand(
    table: Table,
    button: int,
    seats: Sequence[int],
    setup: Setup,
    customs: Customs,
    terms_version: int,
    entropy: Callable[[int], bytes],
    now: int,
) -> None:
    seed = entropy(SECRET_BYTES)
    members = tuple([table.seat(number).member for number in seats])
    table.record(
        HandStarted(
            table.hands + 1,
            button,
            tuple(seats),
            members,
            setup,
            customs,
            terms_version,
            commitment(seed),
            Secret(seed),
        )
    )
    play.move_on(table, now)
