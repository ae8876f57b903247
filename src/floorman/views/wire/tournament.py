"""A tournament, as its tables show it."""

from typing import Literal

from floorman.tournament.state import Hold, Stage
from floorman.views.wire.parts import Part, Person


class DealView(Part):
    id: int
    kind: Literal["icm", "chips", "typed"]
    left_to_play: int
    shares: list[tuple[Person, int]]
    """Empty until the hand in play is over."""
    waiting_for: list[int]
    needs_staff: bool
    made: bool


class TournamentView(Part):
    """`symbol` and `decimals` are for its money: the pool, prizes, bounties and prices."""

    id: int
    stage: Stage
    symbol: str
    decimals: int
    level: int
    level_ends_at: int
    """0 while the level clock is stopped, at `level_left_ms`."""
    level_left_ms: int
    next_blinds: tuple[int, int, int]
    """Small, big and ante."""
    entries: int
    left: int
    average_stack: int
    pool: int
    paid: int
    """Places; 0 until entries close."""
    next_prize: int
    holds: list[Hold] | None = None
    """Why no hand starts."""
    resumes_at: int = 0
    break_at: int = 0
    hand_for_hand: bool = False
    holds_all_in: bool = False
    """This table's all-in stays face down until the other tables finish."""
    hands_left: int | None = None
    """Of the day's last hands."""
    rebuy_until: int = 0
    deal: DealView | None = None


class Offer(Part):
    price: int
    chips: int
    count: int = 0


class EntryView(Part):
    """The viewer's part in the tournament. `place` is 0 until it is known."""

    out: bool
    place: int
    tied: int
    prize: int
    bounties: int
    table: str = ""
    """Where they sit, if it is not here."""
    rebuy: Offer | None = None
    add_on: Offer | None = None
    re_entry: Offer | None = None
