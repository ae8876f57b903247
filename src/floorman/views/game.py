"""Which game a table is dealing, where its terms alone do not say."""

from floorman.hand.variants import VARIANTS
from floorman.rules.settings import HandRules
from floorman.table import rotation
from floorman.table.mixes import MIXES, Leg, Offer
from floorman.table.stakes import Blinds, stakes_for
from floorman.table.state import Table
from floorman.views import wire


def is_as_stated(table: Table, offer: Offer) -> bool:
    """Whether the terms say it all: one game, played with blinds."""
    if offer.variant in MIXES or VARIANTS[offer.variant].forced != "blinds":
        return False
    dealt = table.deal.hand.setup if table.deal else offer
    return dealt.variant == offer.variant and dealt.limit == offer.limit


def game_view(table: Table, offer: Offer, blinds: Blinds, rules: HandRules) -> wire.GameView:
    """That of the hand on the table, or else of the next."""
    setup = table.deal.hand.setup if table.deal else None
    leg = Leg(setup.variant, setup.limit) if setup else rotation.next_leg(table, offer)
    stakes = stakes_for(leg, offer.variant, blinds, rules)
    view = wire.GameView(
        leg.variant,
        leg.name,
        leg.limit,
        stakes.forced,
        stakes.small_blind,
        stakes.big_blind,
        stakes.ante,
        stakes.bring_in,
    )
    if offer.variant in MIXES:
        view.mix = _mix_view(table, offer)
    return view


def _mix_view(table: Table, offer: Offer) -> wire.MixView | None:
    stint, mix = rotation.running_stint(table, offer), MIXES[offer.variant]
    if stint is None:
        return None
    if not table.deal:
        stint = rotation.next_stint(table, offer)
    view = wire.MixView(stint.hands_left + bool(table.deal))
    if not mix.chosen or stint.picked is not None:
        view.next_game = mix.legs[rotation.leg_after(stint)].name
    view.chooser = rotation.chooser(table, stint)
    return view


def shown_button(table: Table, game: wire.GameView | None) -> int | None:
    """In stud it is put away, and comes back where it was."""
    return None if game and game.forced == "bring_in" else table.button
