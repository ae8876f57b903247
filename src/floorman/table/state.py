"""A table as it stands. Times are milliseconds since the epoch."""

from typing import Literal

from msgspec import Struct

from floorman.cards.secret import Secret
from floorman.hand.state import HandEvent, HandState
from floorman.journal import Event, Part

Debt = Literal["", "free", "moved", "new", "small", "big", "both"]
"""What stands between a player and the next hand. "" is nothing: they are in the rotation.
"free" owes nothing, but waits while seated in the blinds. "moved" is the same, and may also let
the blinds pass once (CSH-13). "new" has just sat down."""

OWES_BLINDS = ("small", "big", "both")

Entry = Literal["wait", "post", "buy_button"]
ClockKind = Literal[
    "turn", "extra", "bank", "run_twice", "run_out", "clear", "deal", "close", "rebuy"
]
Leaving = Literal["", "left", "removed", "away", "moved", "closed"]


class Preferences(Struct, frozen=True, array_like=True, gc=False):
    entry: Entry = "wait"
    straddle: bool = False
    chop: bool = False
    top_up_to: int = 0


class Seat(Struct, omit_defaults=True, gc=False):
    member: int
    stack: int
    """During a hand, as it was at the deal."""
    since: int
    bank_ms: int
    debt: Debt = "new"
    preferences: Preferences = Preferences()
    arriving: int = 0
    """Chips that wait for the hand to end (CSH-3)."""
    due_small: bool = False
    """Had the big blind last hand."""
    hands_out: int = 0
    """After moving away from the blinds: hands until the debt is forgiven."""
    penalty: int = 0
    away_since: int | None = None
    """Set while sitting out."""
    timed_out: bool = False
    disconnected: bool = False
    leaving: Leaving = ""
    buy_ins: int = 0
    bought_short: bool = False
    back_by_hand: int = 0
    fine_to_pot: int = 0
    fine_to_each: int = 0

    @property
    def is_ready(self) -> bool:
        return self.stack > 0 and self.away_since is None and not (self.penalty or self.leaving)


class Customs(Struct, frozen=True, array_like=True, gc=False):
    """The house rules that the table, not the engine, keeps for the length of one hand."""

    turn_ms: int
    extra_ms: int
    bank_ms: int
    bank_refill_ms: int
    run_twice: bool
    chop: bool
    rabbit_hunting: bool
    show_any_time: bool
    void_on_fault: bool
    absent: Literal["waits", "checks", "folds", "dead_at_deal"] = "waits"
    """What becomes of the hand of a player who is sitting out. "waits" gives them their turn."""
    extra_needs_stake: bool = False
    holds_all_in: bool = False
    """An all-in stays face down until this is lifted (TRN-19)."""
    chop_agreed: bool = False
    """Those in this hand voted for a chop, so the blinds are not asked again (TRN-31)."""


class Clock(Struct, frozen=True, gc=False):
    kind: ClockKind
    ends_at: int
    length_ms: int


class Stint(Struct, frozen=True, array_like=True, gc=False):
    """A run of hands of one game of a mix."""

    mix: str
    leg: int
    hands_left: int
    """Yet to be dealt."""
    chosen_by: int | None
    """In dealer's choice, the seat whose game this is."""
    picked: int | None = None
    """The leg that has been chosen to follow."""


class Deal:
    """The hand on the table, and who is playing it."""

    __slots__ = (
        "answers",
        "customs",
        "extra_used",
        "hand",
        "members",
        "player_at",
        "seats",
        "secret",
    )

    def __init__(
        self,
        hand: HandState,
        seats: tuple[int, ...],
        members: tuple[int, ...],
        customs: Customs,
        secret: Secret,
    ) -> None:
        self.hand = hand
        self.seats = seats
        self.members = members
        self.player_at = {seat: player for player, seat in enumerate(seats)}
        self.customs = customs
        self.secret = secret
        self.extra_used = False
        self.answers: dict[int, bool] | None = None
        """By player, once they have been asked to run it twice."""


class Table(Part, kw_only=True):
    seats: list[Seat | None] = []  # noqa: RUF012 - msgspec copies an empty default
    open: bool = False
    hands: int = 0
    """How many have been dealt: the number of the latest."""
    button: int | None = None
    small_blind: int | None = None
    big_blind: int | None = None
    """The seats that had them last. None until a new game has drawn for the button."""
    heads_up: bool = False
    bought_button: bool = False
    """Last hand, by the player in the small blind's seat."""
    stint: Stint | None = None
    clock: Clock | None = None
    deal: Deal | None = None

    def replay(self, event: Event) -> None:
        if isinstance(event, HandEvent):
            self.dealt().hand.record(event)
        else:
            self.record(event)

    def is_at_rest(self) -> bool:
        return self.deal is None

    def dealt(self) -> Deal:
        assert self.deal is not None
        return self.deal

    def seat(self, number: int) -> Seat:
        seat = self.seats[number]
        assert seat is not None
        return seat

    def taken(self) -> list[tuple[int, Seat]]:
        return [(number, seat) for number, seat in enumerate(self.seats) if seat is not None]

    def seat_of(self, member: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat is not None and seat.member == member:
                return number
        return None

    def is_anyone_away(self) -> bool:
        for seat in self.seats:  # noqa: SIM110 - asked at every turn, and `any` takes twice as long
            if seat is not None and seat.away_since is not None:
                return True
        return False

    def is_dealt_in(self, seat: int) -> bool:
        return self.deal is not None and seat in self.deal.player_at

    def ready(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat and seat.is_ready]

    def players(self) -> int:
        return len(self.seats) - self.seats.count(None)

    def chips(self) -> int:
        """All that is on the table. It changes only when chips come, go or are raked."""
        return sum(seat.stack + seat.arriving for seat in self.seats if seat)
