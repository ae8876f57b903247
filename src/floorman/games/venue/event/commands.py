"""What staff may ask of a live tournament. Seats count from 0; money is in minor units."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from floorman.games.commands.base import Amount, Number, SeatNumber
from floorman.games.venue.base import VenueCommand
from floorman.money import MAX_AMOUNT
from floorman.tournament.state import Form
from floorman.venue.facts import ChipCause, ClockAction, DealKind, SanctionKind
from floorman.venue.programme import MAX_TABLES, Programme

TableNumber = Annotated[int, Meta(ge=1, le=2 * MAX_TABLES)]
Place = tuple[TableNumber, SeatNumber]
Members = Annotated[tuple[Number, ...], Meta(max_length=10)]
Amounts = Annotated[dict[Number, Amount], Meta(max_length=100)]
"""By member."""


class AtTheTill(VenueCommand, frozen=True, kw_only=True):
    """Money changes hands. `amount` is as the cashier saw it, and is refused if that is stale."""

    member: Number
    amount: Amount
    form: Form = "cash"


class Enter(AtTheTill, frozen=True, kw_only=True, tag="enter"):
    """Also a late entry or a re-entry. With no seat free, they wait as an alternate."""

    place: Place | None = None
    """For a player who needs a particular seat (TRN-5); otherwise it is drawn."""


class BuyChips(AtTheTill, frozen=True, kw_only=True, tag="buy"):
    extra: Literal["rebuy", "add_on"]
    stack: Amount = 0
    """At the start of the hand, where there is a limit to hold it against."""


class Pay(AtTheTill, frozen=True, kw_only=True, tag="pay"):
    """All or part of what the member is owed: prize, bounties and refunds together."""


class TakeBack(AtTheTill, frozen=True, kw_only=True, tag="take_back"):
    """All or part of what they have been overpaid."""


class WriteOff(AtTheTill, frozen=True, kw_only=True, tag="write_off"):
    """The house bears what they have been overpaid."""


class Withdraw(VenueCommand, frozen=True, tag="withdraw"):
    """For a player whose stack is not in play. The entry is then owed back."""

    member: Number


class Identify(VenueCommand, frozen=True, tag="identify"):
    member: Number


class Replan(VenueCommand, frozen=True, tag="replan"):
    programme: Programme


class Start(VenueCommand, frozen=True, tag="start"):
    pass


class CloseRegistration(VenueCommand, frozen=True, tag="close_registration"):
    """It also closes by itself, when the clock passes the last level of entries and rebuys."""


class PutInPlay(VenueCommand, frozen=True, tag="put_in_play"):
    seat: SeatNumber


class SetClock(VenueCommand, frozen=True, tag="clock"):
    action: ClockAction
    value: Annotated[int, Meta(ge=-86_400, le=86_400)] = 0
    """Seconds to add, the level to go to, or a break's minutes (0 ends it)."""


class Announce(VenueCommand, frozen=True, tag="announce"):
    text: Annotated[str, Meta(max_length=200)]


class Out(Struct, frozen=True, forbid_unknown_fields=True):
    member: Number
    by: Members = ()
    stack: Amount = 0
    """At the start of the hand. It matters only when several go out in one hand (TRN-20)."""
    entries: Number = 0
    """Theirs, as the floor saw it: a late tap must not knock out their re-entry."""
    order: Annotated[int, Meta(ge=0, le=99)] = 0
    """Among level stacks, where the rules go by hand and position. 1 places highest."""


class KnockOut(VenueCommand, frozen=True, tag="knock_out"):
    """All who went out in one hand."""

    losers: Annotated[tuple[Out, ...], Meta(min_length=1, max_length=9)]


class Moving(Struct, frozen=True, forbid_unknown_fields=True):
    member: Number
    origin: Place | None
    """Where the floor saw them; None for a player who was waiting."""
    to: Place


class MovePlayers(VenueCommand, frozen=True, tag="move"):
    """A proposal as it stands or as the floor changed it, or the floor's own move or swap."""

    moves: Annotated[tuple[Moving, ...], Meta(max_length=300)]
    closes: TableNumber | None = None


class Redraw(VenueCommand, frozen=True, tag="redraw"):
    draws: Number
    """How many redraws the floor had seen, so that two taps on one proposal draw once."""


class SetBreakOrder(VenueCommand, frozen=True, tag="set_break_order"):
    tables: Annotated[tuple[TableNumber, ...], Meta(max_length=MAX_TABLES)]


class SetHandForHand(VenueCommand, frozen=True, tag="hand_for_hand"):
    on: bool


class FinishHand(VenueCommand, frozen=True, tag="finish_hand"):
    round: Number
    table: TableNumber


class NextHand(VenueCommand, frozen=True, tag="next_hand"):
    """Ends a round of hand for hand, and places those who went out in it."""

    round: Number


class Penalise(VenueCommand, frozen=True, tag="penalise"):
    member: Number
    kind: SanctionKind
    count: Annotated[int, Meta(ge=0, le=100)] = 0


class MissHands(VenueCommand, frozen=True, tag="miss_hands"):
    member: Number
    hands: Annotated[int, Meta(ge=1, le=1000)]
    left: Number
    """Of their penalty, as the floor saw it."""


class Disqualify(VenueCommand, frozen=True, tag="disqualify"):
    member: Number
    stack: Amount


class ChangeChips(VenueCommand, frozen=True, tag="change_chips"):
    cause: ChipCause
    chips: Annotated[int, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
    member: Number = 0
    table: Number = 0
    chip: Amount = 0
    """The value of the one that was raced off. A table races it once."""


class WithdrawChip(VenueCommand, frozen=True, tag="withdraw_chip"):
    value: Amount


class CallLastHands(VenueCommand, frozen=True, tag="last_hands"):
    pass


class Count(VenueCommand, frozen=True, tag="count"):
    stacks: Amounts


class EndDay(VenueCommand, frozen=True, tag="end_day"):
    difference: Annotated[int, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)] = 0
    """The chips counted less the chips in play, which the director has seen and accepts."""


class SetPrizes(VenueCommand, frozen=True, tag="set_prizes"):
    """Each band is its places and their prize. None at all goes back to the plan's table."""

    bands: Annotated[
        tuple[tuple[Annotated[int, Meta(ge=1, le=100_000)], Amount], ...], Meta(max_length=200)
    ]


class MakeDeal(VenueCommand, frozen=True, tag="deal"):
    """Whoever records it is its witness."""

    kind: DealKind
    amounts: Amounts
    """The shares of a typed deal, or else the stacks."""
    agreed: Members
    left_to_play: Amount = 0


class Cancel(VenueCommand, frozen=True, tag="cancel"):
    option: Literal[1, 2, 3]


class Undo(VenueCommand, frozen=True, tag="undo"):
    step: Number
    restore: bool = False


class CloseBooks(VenueCommand, frozen=True, tag="close_books"):
    """The one step that cannot be undone. What is still owed goes to the members' accounts."""


EventCommand = (
    Enter
    | BuyChips
    | Pay
    | TakeBack
    | WriteOff
    | Withdraw
    | Identify
    | Start
    | CloseRegistration
    | PutInPlay
    | SetClock
    | Announce
    | KnockOut
    | MovePlayers
    | Redraw
    | SetBreakOrder
    | SetHandForHand
    | FinishHand
    | NextHand
    | Penalise
    | MissHands
    | Disqualify
    | ChangeChips
    | WithdrawChip
    | CallLastHands
    | Count
    | EndDay
    | SetPrizes
    | MakeDeal
    | Cancel
    | Undo
    | CloseBooks
)
"""Those that a page sends as JSON. A new programme comes through its form instead."""
