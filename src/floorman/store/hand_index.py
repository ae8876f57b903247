"""A finished hand's rows in `hand_players`."""

from functools import reduce
from operator import or_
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
    company: int
    """The `mark_of` everyone dealt in. A search for an opponent skips the hands without theirs."""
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


def mark_of(member: int) -> int:
    """Two bits of sixty, as in a Bloom filter."""
    return 1 << member % 31 | 1 << 31 + member % 29


def index_rows(hand: FiledHand, game: int, table_no: int, seq: int, book: str) -> list[HandPlayer]:
    setup, results = hand.start.setup, hand.results()
    company = reduce(or_, map(mark_of, hand.start.members))
    shared = (hand.at, game, table_no, seq, book, setup.variant, setup.min_bet, hand.pot(), company)
    luck = None if may_have_luck(hand.events) else 0
    return [
        HandPlayer._make((member, *shared, *astuple(habits), net, rake, luck))
        for (member, net, rake), habits in zip(results, habits_in(setup, hand.events), strict=True)
    ]
