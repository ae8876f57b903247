"""A finished hand's rows in `hand_players`."""

from typing import NamedTuple

from msgspec.structs import astuple

from floorman.hand.habits import habits_in
from floorman.hand.luck import may_have_luck
from floorman.table.filed import FiledHand

TOURNAMENT_CHIPS = "tournament"
"""Stands for the book, since they are in none."""


class HandPlayer(NamedTuple):
    member: int
    at: int
    game: int
    table_no: int
    seq: int
    book: str
    variant: str
    big_blind: int
    pot: int
    had_turn: int
    put_in: int
    raised: int
    could_three_bet: int
    three_bet: int
    later_wagers: int
    later_calls: int
    net: int
    rake: int
    luck: int | None


def index_rows(hand: FiledHand, game: int, table_no: int, seq: int, book: str) -> list[HandPlayer]:
    setup, results = hand.start.setup, hand.results()
    shared = (hand.at, game, table_no, seq, book, setup.variant, setup.min_bet, hand.pot())
    luck = None if may_have_luck(hand.events) else 0
    return [
        HandPlayer._make((member, *shared, *astuple(habits), net, rake, luck))
        for (member, net, rake), habits in zip(results, habits_in(setup, hand.events), strict=True)
    ]
