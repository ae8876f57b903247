"""Winning chances in an all-in. They come from the public view, so they can give nothing away."""

from floorman.cards.chances import winning_chances
from floorman.cards.deck import parse_cards
from floorman.views.wire import Chances, TableView


def chances(table: TableView) -> Chances | None:
    """It can take tens of milliseconds: call it off the event loop."""
    hand = table.hand
    if hand is None or not hand.all_in or hand.over or hand.variant != "holdem":
        return None
    holes = {
        number: parse_cards("".join(seat.cards))
        for number, seat in enumerate(table.seats)
        if seat and seat.cards and seat.state != "folded"
    }
    percent = dict.fromkeys(holes, 0.0)
    exact = all(board == hand.boards[0] for board in hand.boards)
    for board in hand.boards:
        shares, counted = winning_chances(
            list(holes.values()), parse_cards("".join(board)), hand.number
        )
        exact &= counted
        for number, share in zip(holes, shares, strict=True):
            percent[number] += 100 * share / len(hand.boards)
    rounded = {number: round(share, 1) for number, share in percent.items()}
    return Chances(table.id, hand.number, len(hand.boards[0]), rounded, exact)
