"""What staff may ask of the cash floor. Seats count from 0; money is in minor units."""

from typing import Annotated, Literal

from msgspec import Meta

from floorman.games.commands.base import Amount, Number, SeatNumber
from floorman.games.terms import Terms
from floorman.games.venue.base import VenueCommand
from floorman.games.venue.cash.log import Payment
from floorman.games.venue.cash.state import Sanction, WishKind
from floorman.money import MAX_AMOUNT

MAX_TABLE_NUMBER = 200

TableNumber = Annotated[int, Meta(ge=1, le=MAX_TABLE_NUMBER)]
Sum = Annotated[int, Meta(ge=1, le=MAX_AMOUNT)]


class OfferStake(VenueCommand, frozen=True, tag="offer_stake"):
    terms: Terms
    stake: Number = 0
    """To change one that is on offer (CSH-11)."""


class WithdrawStake(VenueCommand, frozen=True, tag="withdraw_stake"):
    stake: Number


class OpenTable(VenueCommand, frozen=True, tag="open_table"):
    stake: Number
    table: TableNumber
    seats: Annotated[int, Meta(ge=2, le=10)]


class DrawButton(VenueCommand, frozen=True, tag="draw_button"):
    table: TableNumber


class BreakTable(VenueCommand, frozen=True, tag="break_table"):
    table: TableNumber
    refused_to_post: Number | None = None


class About(VenueCommand, frozen=True, kw_only=True):
    member: Number


class Waivable(About, frozen=True, kw_only=True):
    waive: bool = False
    """The floor sets the limit aside, and says why (FPL-11)."""


class Join(About, frozen=True, kw_only=True, tag="join"):
    stake: Number
    first: bool = False


class Unlist(About, frozen=True, kw_only=True, tag="unlist"):
    """Also gives up a call to that stake."""

    stake: Number


class Seat(Waivable, frozen=True, kw_only=True, tag="seat"):
    table: TableNumber
    seat: SeatNumber
    amount: Amount = 0
    """0 while they have named none."""
    coming: bool = False


class Bring(Waivable, frozen=True, kw_only=True, tag="bring"):
    amount: Sum
    stack: Amount = 0
    coming: bool = False


class Looked(About, frozen=True, kw_only=True, tag="looked"):
    """At their cards, with no chips and no amount named."""


class ChipsArrived(About, frozen=True, kw_only=True, tag="arrived"):
    pass


class Leave(About, frozen=True, kw_only=True, tag="leave"):
    stack: Amount


class Owe(About, frozen=True, kw_only=True, tag="owe"):
    missed: Literal["", "small", "big"]
    """Nothing, once they have posted or waited."""


class Ask(About, frozen=True, kw_only=True, tag="ask"):
    kind: WishKind
    to: Number | None = None
    approved: bool = False


class Approve(About, frozen=True, kw_only=True, tag="approve"):
    pass


class DropWish(About, frozen=True, kw_only=True, tag="drop_wish"):
    pass


class DrawToMove(About, frozen=True, kw_only=True, tag="draw_to_move"):
    pass


class Stay(About, frozen=True, kw_only=True, tag="stay"):
    big_blind: SeatNumber


class Move(Waivable, frozen=True, kw_only=True, tag="move"):
    """Carries out their wish."""

    big_blind: SeatNumber | None = None
    """Within a table: the seat that posted it last."""
    seat: SeatNumber | None = None
    stack: Amount = 0
    """These two are for a change of table."""


class Away(About, frozen=True, kw_only=True, tag="away"):
    pass


class Back(About, frozen=True, kw_only=True, tag="back"):
    pass


class OrbitOver(About, frozen=True, kw_only=True, tag="orbit_over"):
    pass


class Count(Waivable, frozen=True, kw_only=True, tag="count"):
    amount: Amount


class Countersign(About, frozen=True, kw_only=True, tag="countersign"):
    amount: Amount


class Penalise(About, frozen=True, kw_only=True, tag="penalise"):
    sanction: Sanction
    count: Annotated[int, Meta(ge=1, le=100)] = 1


class Lift(About, frozen=True, kw_only=True, tag="lift"):
    served: bool = True


class AtTheCashier(VenueCommand, frozen=True, kw_only=True):
    pass


class Sell(AtTheCashier, frozen=True, tag="sell"):
    member: Number
    amount: Sum
    form: Payment = "cash"
    stack: Amount | None = None
    """What they have on the table, if these chips go there and were not announced."""


class CashOut(AtTheCashier, frozen=True, tag="cash_out"):
    member: Number
    amount: Sum
    form: Payment = "cash"
    leaves: bool = False
    """Gives up their seat, with this as their stack."""


class HandBack(AtTheCashier, frozen=True, tag="hand_back"):
    """Chips that were picked up."""

    member: Number
    amount: Sum


class CountDrop(AtTheCashier, frozen=True, tag="drop"):
    table: TableNumber
    amount: Sum


class Reverse(AtTheCashier, frozen=True, tag="reverse"):
    step: Number


class Close(VenueCommand, frozen=True, tag="close"):
    outstanding: Amount
    """As the person saw it."""


FloorStep = (
    WithdrawStake | OpenTable | DrawButton | BreakTable | Join | Unlist
    | Seat | Bring | Looked | ChipsArrived | Leave | Owe
    | Ask | Approve | DropWish | DrawToMove | Stay | Move
    | Away | Back | OrbitOver | Count | Countersign | Penalise | Lift
    | Sell | CashOut | HandBack | CountDrop | Reverse | Close
)  # fmt: skip
"""All that a page may send as it is. A stake's terms are read from a form."""
