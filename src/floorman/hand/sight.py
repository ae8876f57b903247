"""Who may see which card. Everything that shows a player's cards to anyone asks here."""

from floorman.cards.deck import UNKNOWN, Card
from floorman.hand.state import HandState


class Inquiry:
    """An investigator's eyes. They open one hand, at any step, and only if it has ended."""

    def __init__(self, ending: HandState) -> None:
        self._setup = ending.setup if ending.over else None

    def opens(self, hand: HandState) -> bool:
        return hand.setup is self._setup


def cards_seen(hand: HandState, player: int, viewer: int | Inquiry | None) -> list[Card]:
    """The player's cards as `viewer` knows them. None is anyone not dealt in, staff included."""
    hole = hand.holes[player]
    if viewer == player or (type(viewer) is Inquiry and viewer.opens(hand)):
        return hole.copy()
    exposed = hand.exposed[player]
    if not exposed:
        return [UNKNOWN] * len(hole)
    return [card if card in exposed else UNKNOWN for card in hole]
