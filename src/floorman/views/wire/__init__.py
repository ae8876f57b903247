"""The messages of the socket at `/ws`, as JSON text frames.

Amounts are integers in minor units, times are milliseconds since the epoch on the server's clock,
and seats count from 0, clockwise. A card is text such as "As" or "Td"; "??" is one face down.
A field at its default value is left out.

Every update carries the table's whole state, so a client keeps no game logic and cannot drift.
"""

from floorman.views.wire.line import Line
from floorman.views.wire.messages import (
    MAX_CHAT_LENGTH,
    Bulletin,
    Called,
    Chances,
    Chat,
    ClientMessage,
    CommandId,
    Done,
    Maintenance,
    Message,
    Moved,
    Ping,
    Pong,
    Refused,
    Request,
    Resync,
    Say,
    Send,
    TableId,
    Unwatch,
    Update,
    Watch,
)
from floorman.views.wire.own import BuyIn, Options, Owed, Preferences, You
from floorman.views.wire.parts import Part, Person
from floorman.views.wire.table import (
    Clock,
    GameView,
    HandView,
    MixView,
    RequestView,
    SeatView,
    TableView,
    TermsView,
    VoteView,
    Win,
)
from floorman.views.wire.tournament import DealView, EntryView, Offer, TournamentView

__all__ = [
    "MAX_CHAT_LENGTH",
    "Bulletin",
    "BuyIn",
    "Called",
    "Chances",
    "Chat",
    "ClientMessage",
    "Clock",
    "CommandId",
    "DealView",
    "Done",
    "EntryView",
    "GameView",
    "HandView",
    "Line",
    "Maintenance",
    "Message",
    "MixView",
    "Moved",
    "Offer",
    "Options",
    "Owed",
    "Part",
    "Person",
    "Ping",
    "Pong",
    "Preferences",
    "Refused",
    "Request",
    "RequestView",
    "Resync",
    "Say",
    "SeatView",
    "Send",
    "TableId",
    "TableView",
    "TermsView",
    "TournamentView",
    "Unwatch",
    "Update",
    "VoteView",
    "Watch",
    "Win",
    "You",
]
