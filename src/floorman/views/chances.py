"""Winning chances in an all-in. They come from the public view, so they can give nothing away."""

from floorman.cards.chances import winning_chances
from floorman.cards.deck import parse_cards
from floorman.hand.variants import VARIANTS
from floorman.views.wire import Chances, TableView


def chances(table: TableView) -> Chances | None:
    """It can take tens of milliseconds: call it off the event loop."""
    hand = table.hand
    if hand is None or not hand.all_in or hand.over:
        return None
    run_out = VARIANTS[hand.variant].run_out
    if run_out is None:
        return None
    holes = {
        number: parse_cards("".join(seat.cards))
        for number, seat in enumerate(table.seats)
        if seat and seat.cards and seat.state != "folded"
    }
    percent = dict.fromkeys(holes, 0.0)
    exact = all(board == hand.boards[0] for board in hand.boards)
    if hand.layout == "stud" and any(seat and seat.state == "folded" for seat in table.seats):
        # The up cards that were folded are no longer in the view, and count as still to come.
        exact = False
    for board in hand.boards:
        shares, counted = winning_chances(
            list(holes.values()), parse_cards("".join(board)), hand.number, run_out
        )
        exact &= counted
        for number, share in zip(holes, shares, strict=True):
            percent[number] += 100 * share / len(hand.boards)
    rounded = {number: round(share, 1) for number, share in percent.items()}
    return Chances(table.id, hand.number, hand.street, rounded, exact)
