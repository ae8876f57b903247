"""What the cards that came after an all-in gave each player, or took from them."""

from collections.abc import Sequence

from floorman.cards.deck import DECK, UNKNOWN
from floorman.hand.events import Awarded, Dealt, RanTwice, Shown
from floorman.hand.pots import pots
from floorman.hand.setup import Setup
from floorman.hand.sight import cards_seen
from floorman.hand.spots import shares_at, spot_of
from floorman.hand.state import HandEvent, HandState
from floorman.journal import Event


def may_have_luck(events: Sequence[Event]) -> bool:
    """A quick test that passes every hand with any: cards were dealt after some were shown."""
    kinds = list(map(type, events))
    return Shown in kinds and Dealt in kinds[kinds.index(Shown) :]


def luck_in(setup: Setup, events: Sequence[HandEvent]) -> list[int]:
    """By player: what they won, less their fair share when the hands were turned up.

    It follows the hand with a deck of unknown cards, as a spectator did.
    """
    hand = HandState(setup, [UNKNOWN] * len(DECK))
    for event in events:
        if isinstance(event, Dealt | RanTwice) and _is_face_up_all_in(hand):
            return _luck(hand, [award for award in events if isinstance(award, Awarded)])
        event.apply(hand)
    return [0] * len(setup.stacks)


def _is_face_up_all_in(hand: HandState) -> bool:
    tabled = all(hand.holes[player] and hand.is_tabled(player) for player in hand.live)
    return hand.is_all_in and tabled and not hand.variant.has_draws


def _luck(hand: HandState, awards: list[Awarded]) -> list[int]:
    luck = [0.0] * len(hand.stacks)
    holes = [cards_seen(hand, player, None) for player in range(len(luck))]
    seen = [card for hole in holes for card in hole]
    for number, pot in enumerate(pots(hand)):
        spot = spot_of(hand.setup.variant, (holes[p] for p in pot.players), hand.boards, seen)
        shares = shares_at(spot)[0] if len(pot.players) > 1 else (1.0,)
        # What was awarded is the pot after its rake, and nothing if the hand was voided.
        for award in (award for award in awards if award.pot == number):
            luck[award.player] += award.amount
            for player, share in zip(pot.players, shares, strict=True):
                luck[player] -= share * award.amount
    return [round(amount) for amount in luck]
