"""What a person may ask of a game. These are also the commands of the socket protocol.

Amounts are integers in minor units. Seats count from 0, clockwise.
"""

from floorman.games.commands.base import Amount, Command, FloorCommand, Number, SeatNumber
from floorman.games.commands.changes import Changes
from floorman.games.commands.floor import (
    Answer,
    BombPot,
    BreakTable,
    Change,
    CloseGame,
    Fine,
    HandOver,
    Mute,
    Pause,
    Penalise,
    Remove,
    Veto,
    VoidHand,
)
from floorman.games.commands.in_hand import Act, Draw, Rabbit, RunTwice, Show
from floorman.games.commands.seated import (
    AskSeat,
    AskSwap,
    AskTable,
    ChooseGame,
    JoinList,
    Leave,
    LeaveList,
    Prefer,
    Propose,
    Sit,
    SitIn,
    SitOut,
    TopUp,
    Vote,
    Withdraw,
)
from floorman.games.commands.tournament import (
    Amend,
    AnswerDeal,
    Buy,
    Cancel,
    Disqualify,
    EnterForCash,
    NeedsSeat,
    OfferDeal,
    Register,
    SetBreakOrder,
    SetPrizes,
    Start,
    TakeBreak,
    Unregister,
)

__all__ = [
    "Act",
    "Amend",
    "Amount",
    "Answer",
    "AnswerDeal",
    "AskSeat",
    "AskSwap",
    "AskTable",
    "BombPot",
    "BreakTable",
    "Buy",
    "Cancel",
    "Change",
    "Changes",
    "ChooseGame",
    "CloseGame",
    "Command",
    "Disqualify",
    "Draw",
    "EnterForCash",
    "Fine",
    "FloorCommand",
    "HandOver",
    "JoinList",
    "Leave",
    "LeaveList",
    "Mute",
    "NeedsSeat",
    "Number",
    "OfferDeal",
    "Pause",
    "Penalise",
    "PlayerCommand",
    "Prefer",
    "Propose",
    "Rabbit",
    "Register",
    "Remove",
    "RunTwice",
    "SeatNumber",
    "SetBreakOrder",
    "SetPrizes",
    "Show",
    "Sit",
    "SitIn",
    "SitOut",
    "Start",
    "TakeBreak",
    "TopUp",
    "Unregister",
    "Veto",
    "VoidHand",
    "Vote",
    "Withdraw",
]

PlayerCommand = (
    Act
    | Draw
    | Show
    | RunTwice
    | Rabbit
    | Sit
    | TopUp
    | SitOut
    | SitIn
    | Leave
    | Prefer
    | ChooseGame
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
