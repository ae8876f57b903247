"""What staff have recorded at a live event. Places, prizes and seats all follow from these.

They are stored by tag and position: add fields only at the end, with a default.
"""

from typing import Literal

from msgspec import Struct

from floorman.tournament.state import FlightReport, Form
from floorman.venue.programme import Programme

Place = tuple[int, int]
"""A table's number, and a seat there, counted from 0 at the dealer's left."""

ClockAction = Literal["pause", "resume", "add", "level", "break"]
SanctionKind = Literal["warning", "hands", "orbits"]
ChipCause = Literal["race", "colour_up", "found", "carried", "count"]
DealKind = Literal["icm", "chips", "typed"]


class _Stored(Struct, frozen=True, array_like=True, gc=False):
    pass


class Move(_Stored, frozen=True):
    member: int
    origin: Place | None
    to: Place


class Loser(_Stored, frozen=True):
    member: int
    table: int
    stack: int
    """At the start of the hand; 0 if nobody counted it."""
    by: tuple[int, ...]
    envelope: int | None = None
    """What their mystery bounty held."""
    order: int = 0


class Replanned(_Stored, frozen=True, tag="plan"):
    programme: Programme


class Entry(_Stored, frozen=True, tag="entry"):
    member: int
    amount: int
    form: Form
    place: Place | None
    """None for an alternate."""
    needs_seat: bool = False


class Purchase(_Stored, frozen=True, tag="purchase"):
    member: int
    amount: int
    form: Form
    extra: Literal["rebuy", "add_on"]
    chips: int
    """As handed over, whatever a later programme sells."""


class FlightIn(_Stored, frozen=True, tag="flight"):
    report: FlightReport


class Started(_Stored, frozen=True, tag="start"):
    buttons: tuple[Place, ...]
    """Empty where the dealers draw cards for it (TRN-6)."""


class RegistrationClosed(_Stored, frozen=True, tag="closed"):
    pass


class StacksInPlay(_Stored, frozen=True, tag="in_play"):
    seat: int


class ClockChanged(_Stored, frozen=True, tag="clock"):
    action: ClockAction
    value: int = 0
    """Seconds to add, the level to go to, or a break's minutes (0 ends it)."""


class Message(_Stored, frozen=True, tag="message"):
    text: str


class Seating(_Stored, frozen=True, tag="seating"):
    moves: tuple[Move, ...]
    closes: tuple[int, ...] = ()
    redraw: bool = False
    buttons: tuple[Place, ...] = ()


class BreakOrder(_Stored, frozen=True, tag="break_order"):
    tables: tuple[int, ...]


class Knockout(_Stored, frozen=True, tag="knockout"):
    """All who went out in one hand."""

    losers: tuple[Loser, ...]
    lot: bytes


class HandForHandSet(_Stored, frozen=True, tag="hand_for_hand"):
    on: bool


class HandFinished(_Stored, frozen=True, tag="hand_finished"):
    table: int


class RoundEnded(_Stored, frozen=True, tag="round"):
    pass


class Sanction(_Stored, frozen=True, tag="sanction"):
    member: int
    kind: SanctionKind
    count: int
    hands: int


class HandsMissed(_Stored, frozen=True, tag="missed"):
    member: int
    hands: int


class Disqualification(_Stored, frozen=True, tag="disqualified"):
    member: int
    stack: int


class ChipsChanged(_Stored, frozen=True, tag="chips"):
    cause: ChipCause
    chips: int
    """Negative when they leave play."""
    member: int = 0
    table: int = 0
    chip: int = 0
    """The value of the one that was raced off."""


class ChipWithdrawn(_Stored, frozen=True, tag="withdrawn"):
    value: int


class LastHands(_Stored, frozen=True, tag="last_hands"):
    hands: int


class Counted(_Stored, frozen=True, tag="counted"):
    stacks: tuple[tuple[int, int], ...]
    """Each member, and their chips."""


class DayEnded(_Stored, frozen=True, tag="day"):
    pass


class Identified(_Stored, frozen=True, tag="identified"):
    member: int


class PrizesEdited(_Stored, frozen=True, tag="prizes"):
    prizes: tuple[int, ...]


class Deal(_Stored, frozen=True, tag="deal"):
    kind: DealKind
    shares: tuple[tuple[int, int], ...]
    left_to_play: int
    witness: int


class Cancellation(_Stored, frozen=True, tag="cancelled"):
    option: Literal[1, 2, 3]


class Payout(_Stored, frozen=True, tag="payout"):
    member: int
    amount: int
    form: Form


class Repayment(_Stored, frozen=True, tag="repayment"):
    """Of money that a correction showed to have been paid wrongly."""

    member: int
    amount: int
    form: Form


class WriteOff(_Stored, frozen=True, tag="write_off"):
    member: int
    amount: int
    ticket: int
    """The value of the ticket that was not given back; 0 for money."""


class Undone(_Stored, frozen=True, tag="undone"):
    step: int
    restored: bool = False


Fact = (
    Replanned
    | Entry
    | Purchase
    | FlightIn
    | Started
    | RegistrationClosed
    | StacksInPlay
    | ClockChanged
    | Message
    | Seating
    | BreakOrder
    | Knockout
    | HandForHandSet
    | HandFinished
    | RoundEnded
    | Sanction
    | HandsMissed
    | Disqualification
    | ChipsChanged
    | ChipWithdrawn
    | LastHands
    | Counted
    | DayEnded
    | Identified
    | PrizesEdited
    | Deal
    | Cancellation
    | Payout
    | Repayment
    | WriteOff
    | Undone
)


class Line(_Stored, frozen=True):
    """One step in the event's log."""

    number: int
    """From 1."""
    at: int
    by: int
    entry: int
    """Its place in the game's stored log, under which the reason for it is filed."""
    slip: str
    fact: Fact
    undone: bool = False
