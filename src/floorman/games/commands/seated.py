"""A seat and its chips, the waiting list, moving, and a home game's votes."""

from typing import Literal

from floorman.games.commands.base import Amount, Command, GameKey, Number, SeatNumber
from floorman.games.commands.changes import Changes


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


class ChooseGame(Command, frozen=True, tag="choose_game"):
    """In dealer's choice, by the player whose turn it is: the game after this one."""

    variant: GameKey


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
