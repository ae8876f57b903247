"""All but `buy` may be sent to any of a tournament's tables, or to its table 0."""

from typing import Annotated, Literal

from msgspec import Meta

from floorman.games.commands.base import Amount, Command, FloorCommand, Number, SeatNumber


class Register(Command, frozen=True, tag="register"):
    """Also a late entry or a re-entry."""

    pay: Literal["balance", "ticket"] = "balance"


class Unregister(Command, frozen=True, tag="unregister"):
    pass


class Buy(Command, frozen=True, tag="buy"):
    """`leave` declines a rebuy, for a player who has no chips."""

    extra: Literal["rebuy", "add_on"]
    count: Number
    """`Offer.count` as the player saw it: a second click on the same offer is stale."""


class OfferDeal(Command, frozen=True, tag="offer_deal"):
    kind: Literal["icm", "chips", "typed"]
    left_to_play: Amount = 0
    shares: Annotated[dict[int, Amount], Meta(max_length=10)] | None = None
    """By member, for a typed deal."""


class AnswerDeal(Command, frozen=True, tag="answer_deal"):
    """From staff who are not playing, agreeing is witnessing."""

    deal: Number
    agree: bool


class Start(FloorCommand, frozen=True, tag="start"):
    pass


class EnterForCash(FloorCommand, frozen=True, tag="enter_for_cash"):
    member: Number


class NeedsSeat(FloorCommand, frozen=True, tag="needs_seat"):
    member: Number
    seat: SeatNumber | None


class Amend(FloorCommand, frozen=True, tag="amend"):
    """What is left out stays as it is."""

    starts_at: Number | None = None
    level: Annotated[int, Meta(ge=1, le=500)] | None = None
    force_majeure: bool = False
    """Drops the guarantee (TRN-23)."""


class SetPrizes(FloorCommand, frozen=True, tag="set_prizes"):
    """Once entries have closed, and before any is paid. Each band is its places and their prize."""

    bands: Annotated[
        tuple[tuple[Annotated[int, Meta(ge=1, le=100_000)], Amount], ...], Meta(max_length=200)
    ]


class SetBreakOrder(FloorCommand, frozen=True, tag="set_break_order"):
    """These tables break first, in this order."""

    tables: Annotated[tuple[Number, ...], Meta(max_length=500)]


class TakeBreak(FloorCommand, frozen=True, tag="take_break"):
    minutes: Annotated[int, Meta(ge=0, le=120)]
    """0 ends the break that is on, or else drops the next."""


class Disqualify(FloorCommand, frozen=True, tag="disqualify"):
    member: Number


class Cancel(FloorCommand, frozen=True, tag="cancel"):
    """Void the hands in play, and refund by option 1, 2 or 3 (FLT-4 to FLT-6)."""

    option: Literal[1, 2, 3]
