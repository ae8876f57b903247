"""A hand in a dealer's words."""

from floorman.cards.deck import Card
from floorman.hand.state import HandState


def hand_name(hand: HandState, cards: list[Card]) -> str:
    """What these cards make on each board. A low that does not qualify is left out."""
    halves = hand.variant.halves
    if len(halves) == len(hand.boards) == 1:
        rank = halves[0].rank(cards, hand.boards[0])
        return halves[0].describe(rank) if rank else ""
    names = [
        "; ".join([half.describe(rank) for half in halves if (rank := half.rank(cards, board))])
        for board in hand.boards
    ]
    return " / ".join(dict.fromkeys(names))
