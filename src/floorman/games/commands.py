"""What a person may ask of a game. These are also the commands of the socket protocol.

Amounts are integers in minor units. Seats count from 0, clockwise.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from floorman.money import MAX_AMOUNT

Amount = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]
Number = Annotated[int, Meta(ge=0, le=2**53)]
SeatNumber = Annotated[int, Meta(ge=0, le=9)]
Why = Annotated[str, Meta(max_length=200)]


class Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class Changes(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """New terms for a running game. What is left out stays as it is."""

    limit: Literal["no_limit", "pot_limit", "fixed_limit"] | None = None
    small_blind: Amount | None = None
    big_blind: Amount | None = None
    ante: Amount | None = None
    min_buy_in_bb: Number | None = None
    max_buy_in_bb: Number | None = None
    """0 for no maximum."""
    turn_seconds: Number | None = None
    time_bank_seconds: Number | None = None
    straddle: bool | None = None
    buy_button: bool | None = None
    run_twice: bool | None = None
    chop: bool | None = None
    rabbit_hunting: bool | None = None
    newcomer_posts: bool | None = None
    bomb_pot_every: Number | None = None
    """In hands; 0 for never."""
    bomb_pot_ante_bb: Number | None = None
    approve_buy_ins: bool | None = None
    max_tables: Number | None = None


# In a hand. Each names the hand it answers, so a late click cannot land on another.


class Act(Command, frozen=True, tag="act"):
    hand: Number
    turn: Number
    action: Literal["fold", "check", "call", "raise"]
    to: Amount = 0
    """For a bet or raise: the player's whole bet on this street."""


class Show(Command, frozen=True, tag="show"):
    hand: Number
    cards: Annotated[
        tuple[Annotated[str, Meta(max_length=3)], ...], Meta(min_length=1, max_length=7)
    ]


class RunTwice(Command, frozen=True, tag="run_twice"):
    hand: Number
    agree: bool


class Rabbit(Command, frozen=True, tag="rabbit"):
    hand: Number


# A seat and its chips.


class Sit(Command, frozen=True, tag="sit"):
    amount: Amount
    seat: SeatNumber | None = None
    """None takes any free seat."""


class TopUp(Command, frozen=True, tag="top_up"):
    amount: Amount
    buy_ins: Number
    """`BuyIn.count` as the player saw it: a second click on the same offer is stale."""


class SitOut(Command, frozen=True, tag="sit_out"):
    pass


class SitIn(Command, frozen=True, tag="sit_in"):
    pass


class Leave(Command, frozen=True, tag="leave"):
    pass


class Prefer(Command, frozen=True, tag="prefer"):
    """Standing choices. What is left out stays as it is."""

    entry: Literal["wait", "post", "buy_button"] | None = None
    straddle: bool | None = None
    chop: bool | None = None
    top_up_to: Amount | None = None
    """Automatic top-up after each hand; 0 turns it off."""


# The waiting list, and moving.


class JoinList(Command, frozen=True, tag="join_list"):
    pass


class LeaveList(Command, frozen=True, tag="leave_list"):
    """Also declines a call."""


class AskSeat(Command, frozen=True, tag="ask_seat"):
    """Move to another seat here: between hands if it is free, else when it comes free."""

    seat: SeatNumber | None = None


class AskSwap(Command, frozen=True, tag="ask_swap"):
    """Swap with the player in `seat`, who agrees by asking for the same swap."""

    seat: SeatNumber


class AskTable(Command, frozen=True, tag="ask_table"):
    """Move to another table of this stake; None for any."""

    table: Number | None = None
    through_button: bool = False
    """If in the blinds when the move is granted, play on through the button."""


class Withdraw(Command, frozen=True, tag="withdraw"):
    request: Number


# Votes in a home game.


class Propose(Command, frozen=True, tag="propose"):
    """For `hand`, only `run_twice`, `chop` and `rabbit_hunting` can change."""

    scope: Literal["hand", "game"]
    changes: Changes


class Vote(Command, frozen=True, tag="vote"):
    vote: Number
    agree: bool


# For the floor: the room's staff, or a home game's host. `why` is recorded with their name.


class FloorCommand(Command, frozen=True, kw_only=True):
    why: Why = ""


class Answer(FloorCommand, frozen=True, tag="answer"):
    request: Number
    approve: bool
    draw: bool = False
    """For a table change from a short game: everyone there draws for the seat."""


class Pause(FloorCommand, frozen=True, tag="pause"):
    """The hand in play finishes and no other starts. A home game opens paused."""

    paused: bool


class Change(FloorCommand, frozen=True, tag="change"):
    changes: Changes


class Remove(FloorCommand, frozen=True, tag="remove"):
    member: Number


class HandOver(FloorCommand, frozen=True, tag="hand_over"):
    member: Number


class Fine(FloorCommand, frozen=True, tag="fine"):
    """Abuse costs a big blind to each player; manners one into the next pot, if all agree."""

    member: Number
    offence: Literal["abuse", "manners"]


class BombPot(FloorCommand, frozen=True, tag="bomb_pot"):
    """Make the next hand a bomb pot."""


class Veto(FloorCommand, frozen=True, tag="veto"):
    vote: Number


class Penalise(FloorCommand, frozen=True, tag="penalise"):
    member: Number
    hands: Annotated[int, Meta(ge=0, le=100)]
    """Hands to sit out; 0 lifts a penalty."""


class Mute(FloorCommand, frozen=True, tag="mute"):
    member: Number
    muted: bool


class VoidHand(FloorCommand, frozen=True, tag="void_hand"):
    """For a frozen table only: give every stake of its hand back, and play on."""

    hand: Number


class BreakTable(FloorCommand, frozen=True, tag="break_table"):
    """Close this table after the hand, and move its players to the stake's other tables."""

    refused_to_post: Number | None = None
    """The member who broke the game by refusing a blind, if any."""


class CloseGame(FloorCommand, frozen=True, tag="close_game"):
    """End the game after the hands in play, and cash everyone out."""

    move_to: Number | None = None
    """A game of the same or lower stakes that takes the players with their stacks."""


# Tournaments. All but `buy` may be sent to any of the tournament's tables, or to its table 0.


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


PlayerCommand = (
    Act
    | Show
    | RunTwice
    | Rabbit
    | Sit
    | TopUp
    | SitOut
    | SitIn
    | Leave
    | Prefer
    | JoinList
    | LeaveList
    | AskSeat
    | AskSwap
    | AskTable
    | Withdraw
    | Propose
    | Vote
    | Answer
    | Pause
    | Change
    | Remove
    | HandOver
    | Fine
    | BombPot
    | Veto
    | Penalise
    | Mute
    | VoidHand
    | BreakTable
    | CloseGame
    | Register
    | Unregister
    | Buy
    | OfferDeal
    | AnswerDeal
    | Start
    | EnterForCash
    | NeedsSeat
    | Amend
    | SetPrizes
    | SetBreakOrder
    | TakeBreak
    | Disqualify
    | Cancel
)
