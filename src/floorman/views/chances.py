"""Winning chances in an all-in. They come from the public view, so they can give nothing away."""

from floorman.cards.deck import parse_cards
from floorman.hand.spots import shares_at, spot_of
from floorman.hand.variants import VARIANTS
from floorman.views.wire import Chances, TableView


def chances(table: TableView) -> Chances | None:
    """It can take tens of milliseconds: give it to the chances worker."""
    hand = table.hand
    if hand is None or not hand.all_in or hand.over:
        return None
    if VARIANTS[hand.variant].has_draws:
        return None
    holes = {
        number: parse_cards("".join(seat.cards))
        for number, seat in enumerate(table.seats)
        if seat and seat.cards and seat.state != "folded"
    }
    boards = [parse_cards("".join(board)) for board in hand.boards]
    shares, exact = shares_at(spot_of(hand.variant, holes.values(), boards))
    exact &= all(board == boards[0] for board in boards)
    if hand.layout == "stud" and any(seat and seat.state == "folded" for seat in table.seats):
        # The up cards that were folded are no longer in the view, and count as still to come.
        exact = False
    percent = {number: round(100 * share, 1) for number, share in zip(holes, shares, strict=True)}
    return Chances(table.id, hand.number, hand.street, percent, exact)
