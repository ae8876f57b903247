# ruff: noqa: RUF012 - msgspec copies an empty default
"""A tournament as its director sees it: who is in, the clock, and the money."""

from typing import Literal

from msgspec import Struct

from floorman.journal import Head
from floorman.tournament.plan import Plan

Form = Literal["balance", "ticket", "cash"]
Purchase = Literal["entry", "rebuy", "add_on"]
Stage = Literal["registering", "running", "finished", "bagged", "cancelled"]
"""A flight ends "bagged": its survivors play on in the final."""

Hold = Literal[
    "floor", "break", "deal", "maintenance", "night", "ending", "outage", "frozen", "restart"
]
"""Why no hand may start. Any hold stops the level clock."""
STOPS_TURN_CLOCKS = frozenset({"outage", "frozen", "restart"})

Alarm = Literal[
    "start", "level", "last_hands", "next_break", "count_outage", "break", "deal", "night",
    "outage", "restart",
]  # fmt: skip
"""One that has a hold's name ends that hold."""


class Payment(Struct, frozen=True, array_like=True, gc=False):
    purchase: Purchase
    amount: int
    form: Form


class Player(Struct, omit_defaults=True):
    member: int
    payments: tuple[Payment, ...] = ()
    entries: int = 0
    rebuys: int = 0
    add_ons: int = 0
    """These two are for the latest entry."""
    seat: int | None = None
    """One that they need, wherever there is a draw (TRN-5)."""
    bagged: int = 0
    """Their stack at the end of the latest day."""
    head: int = 0
    """The bounty on them."""
    out: bool = False
    disqualified: bool = False
    place: int = 0
    """0 until it is known, which takes the close of entries."""
    tied: int = 0
    """How many others share the place."""
    prize: int = 0
    bounties: int = 0
    knockouts: int = 0
    out_at: int = 0
    """When they lost their last chip."""
    short_by: int = 0
    """For one who went out in a flight: 1 if they were its last out, 2 for the one before..."""


class Bust(Struct, frozen=True, array_like=True, gc=False):
    """A player who lost their last chip, with all that the tie rules may ask (TRN-20)."""

    member: int
    table: int
    stack: int
    """At the start of the hand."""
    hand_rank: int
    position: int
    """From the button's left."""
    lot: bytes
    by: tuple[int, ...]
    at: int = 0
    variant: str = ""
    """The game that `hand_rank` is of."""


class Talk(Struct, frozen=True):
    """A deal, while it is on the table or once it is made (TRN-24)."""

    id: int
    kind: Literal["icm", "chips", "typed"]
    left_to_play: int
    waiting_for: tuple[int, ...]
    needs_staff: bool
    shares: dict[int, int] | None = None
    """By member. Worked out when the hand in play is over."""
    witness: int = 0


class FlightReport(Struct, frozen=True):
    """All that a flight hands to its final."""

    players: tuple[Player, ...] = ()
    pool: int = 0
    fees: int = 0
    held: int = 0


class Director(Head, kw_only=True):
    planned: Plan | None = None
    stage: Stage = "registering"
    started_at: int = 0
    players: dict[int, Player] = {}
    entries: int = 0
    left: int = 0
    chips: int = 0
    """Issued, less those taken out of play."""
    entries_closed: bool = False
    flights_in: int = 0

    level: int = 0
    level_left_ms: int = 0
    """As it stood when the level clock last stopped. While it runs, see the "level" alarm."""
    alarms: dict[Alarm, int] = {}
    holds: list[Hold] = []
    break_ms: int = 0
    last_hands: bool = False
    hand_for_hand: bool = False
    break_order: list[int] = []
    drawn_button: int = 0

    busts: list[Bust] = []
    """Of a round of hand for hand, or of a shootout, that is not over."""
    unplaced: list[tuple[int, ...]] = []
    """Knocked out while the prizes were unknown, first out first. Those in one tuple are tied."""
    places_to_give: int = 0

    held: int = 0
    """All the money in the tournament's account."""
    pool: int = 0
    fees: int = 0
    ordered: dict[int, int] = {}
    """By member: paid for chips that wait for a hand to end."""
    prizes: list[int] | None = None
    prizes_paid: int = 0
    forfeited: int = 0
    """The prizes of the disqualified, which go to first place."""
    envelopes: list[int] | None = None
    talk: Talk | None = None
    deal: Talk | None = None
    talks: int = 0
    offered_deal: list[int] = []
    """Those who have stopped play with an offer in this level."""
    refund_option: int = 0
    withdrawn_guarantee: int = 0
    """What was guaranteed until force majeure was declared."""

    @property
    def plan(self) -> Plan:
        assert self.planned is not None
        return self.planned

    def deadline(self) -> int | None:
        return None if self.frozen else min(self.alarms.values(), default=None)

    def remaining(self) -> list[Player]:
        return [player for player in self.players.values() if not player.out]

    @property
    def prize_pool(self) -> int:
        return max(self.pool, self.plan.guarantee)

    @property
    def deal_shares(self) -> dict[int, int]:
        return (self.deal and self.deal.shares) or {}

    @property
    def is_decided(self) -> bool:
        """By one player having every chip, or by a deal with nothing left to play for (TRN-21)."""
        won = self.prizes is not None and self.left <= 1
        return won or (self.deal is not None and not self.deal.left_to_play)

    @property
    def is_a_prize_won(self) -> bool:
        """From then on, neither the pool nor its division can change."""
        return bool(self.prizes_paid or self.forfeited or self.deal)

    @property
    def turn_clocks_stopped(self) -> bool:
        return not STOPS_TURN_CLOCKS.isdisjoint(self.holds)
