"""Who may see which card. Everything that shows a player's cards to anyone asks here."""

from floorman.cards.deck import UNKNOWN, Card
from floorman.hand.state import HandState


def cards_seen(hand: HandState, player: int, viewer: int | None) -> list[Card]:
    """The player's cards as `viewer` knows them. None is anyone not dealt in, staff included."""
    hole = hand.holes[player]
    if viewer == player:
        return hole.copy()
    exposed = hand.exposed[player]
    if not exposed:
        return [UNKNOWN] * len(hole)
    return [card if card in exposed else UNKNOWN for card in hole]
