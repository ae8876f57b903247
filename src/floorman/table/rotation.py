"""Which game of a mix a table deals next, and whose turn it is to choose."""

from msgspec.structs import replace

from floorman.hand.variants import VARIANTS
from floorman.refusal import Refusal
from floorman.table.blinds import clockwise
from floorman.table.events import StintSet
from floorman.table.mixes import MIXES, Leg, Offer
from floorman.table.state import Stint, Table


def next_leg(table: Table, offer: Offer) -> Leg:
    """The game of the next hand."""
    if offer.variant not in MIXES:
        return Leg(offer.variant, offer.limit)
    return MIXES[offer.variant].legs[next_stint(table, offer).leg]


def has_blinds_next(table: Table, offer: Offer) -> bool:
    return VARIANTS[next_leg(table, offer).variant].forced == "blinds"


def running_stint(table: Table, offer: Offer) -> Stint | None:
    """The one that the latest hand belonged to, unless the table has been given another game."""
    return table.stint if table.stint and table.stint.mix == offer.variant else None


def next_stint(table: Table, offer: Offer) -> Stint:
    """The one that the next hand belongs to."""
    stint = running_stint(table, offer)
    if stint and stint.hands_left:
        return stint
    # One hand more than an orbit brings the button round to the next player to choose.
    hands = offer.hands_per_game or max(2, len(table.ready())) + MIXES[offer.variant].chosen
    if stint is None:
        return Stint(offer.variant, 0, hands, table.button)
    return Stint(offer.variant, leg_after(stint), hands, chooser(table, stint))


def leg_after(stint: Stint) -> int:
    """In dealer's choice, a game goes on until someone picks another."""
    mix = MIXES[stint.mix]
    if mix.chosen:
        return stint.leg if stint.picked is None else stint.picked
    return (stint.leg + 1) % len(mix.legs)


def chooser(table: Table, stint: Stint) -> int | None:
    """The seat that picks the game after this stint's."""
    ready = table.ready()
    if not (MIXES[stint.mix].chosen and ready):
        return None
    return clockwise(ready, stint.chosen_by or 0)[0]


def count_hand(table: Table, offer: Offer) -> None:
    """Once the button is placed for it."""
    if offer.variant in MIXES:
        stint = next_stint(table, offer)
        table.record(StintSet(replace(stint, hands_left=stint.hands_left - 1)))


def choose(table: Table, offer: Offer, seat: int, variant: str) -> Leg:
    stint = running_stint(table, offer)
    if stint is None or chooser(table, stint) != seat:
        raise Refusal("illegal", "It is not your turn to choose the game.")
    legs = MIXES[stint.mix].legs
    variants = [leg.variant for leg in legs]
    if variant not in variants:
        raise Refusal("malformed", f"The game must be one of: {', '.join(variants)}.")
    picked = variants.index(variant)
    if picked == stint.picked:
        raise Refusal("stale", "That game is chosen already.")
    table.record(StintSet(replace(stint, picked=picked)))
    return legs[picked]
