"""Whole frames, in each direction."""

from typing import Annotated

from msgspec import Meta, Struct

from floorman.games.commands import PlayerCommand
from floorman.views.wire.line import Line
from floorman.views.wire.own import You
from floorman.views.wire.parts import Person
from floorman.views.wire.table import TableView

TableId = Annotated[str, Meta(pattern=r"^[0-9]{1,12}-[0-9]{1,6}\Z")]
"""The game and its table: "3-1". Commands for the whole game may also go to its table 0."""
CommandId = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,40}\Z")]

MAX_CHAT_LENGTH = 300


# From the server.


class Message(Struct, omit_defaults=True, tag_field="type"):
    pass


class Update(Message, tag="update"):
    seq: int
    now: int
    table: TableView
    lines: list[Line]
    fresh: bool = False
    """The answer to `watch`: `lines` is the current hand so far, not news."""
    you: You | None = None


class Done(Message, tag="done"):
    """The command is committed."""

    id: str


class Refused(Message, tag="refused"):
    """Nothing changed. Codes: illegal, stale, repeated, forbidden, funds, malformed, too_large,
    too_fast, not_found, unavailable. "repeated" means that the first copy was done."""

    code: str
    reason: str
    id: str = ""
    table: str = ""
    """Set when a `watch` is refused."""


class Chances(Message, tag="chances"):
    """Each face-up hand's share of the pot, in percent by seat, with the cards of `street`."""

    table: str
    hand: int
    street: str
    percent: dict[int, float]
    exact: bool


class Chat(Message, tag="chat"):
    table: str
    id: int
    person: Person
    text: str
    at: int


class ChatRemoved(Message, tag="chat_removed"):
    """Staff have taken down all that this member said, or one line of it."""

    member: int
    line: int | None = None


class Called(Message, tag="called"):
    """To a member on a waiting list, whatever they are watching."""

    table: str
    name: str
    until: int


class Moved(Message, tag="moved"):
    """The member's seat is now at `table`. `left` is a tournament's table 0 for a first seat."""

    table: str
    left: str


class Bulletin(Message, tag="bulletin"):
    """Fresh parts of a crowded tournament's page, for one who watches its table 0."""

    html: str


class Maintenance(Message, tag="maintenance"):
    """No hand starts between these times (FLT-11). Both are 0 if it has been called off."""

    starts_at: int
    ends_at: int


class Announcement(Struct, frozen=True):
    id: int
    texts: dict[str, str]
    """By language."""
    version: int
    """Instead of texts: the version of the house rules that has been published."""


class Announcements(Message, tag="announcements"):
    """All that are showing now."""

    showing: list[Announcement]


class Sanctioned(Message, tag="sanctioned"):
    """To a member who has yet to read a decision about them, such as a warning."""


class Resync(Message, tag="resync"):
    """Updates were dropped: `watch` each table again."""


class Pong(Message, tag="pong"):
    now: int


# From the client.


class Request(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class Watch(Request, frozen=True, tag="watch"):
    """Answered by a fresh update, then the table's recent chat.

    Watching a tournament's table 0 is not answered: it tells the tournament that one is there.
    """

    table: TableId


class Unwatch(Request, frozen=True, tag="unwatch"):
    table: TableId


class Send(Request, frozen=True, tag="command"):
    """Answered by `done` or `refused`. The id is the client's own, and makes a retry safe."""

    id: CommandId
    table: TableId
    command: PlayerCommand


class Say(Request, frozen=True, tag="say"):
    id: CommandId
    table: TableId
    text: Annotated[str, Meta(min_length=1, max_length=MAX_CHAT_LENGTH)]


class Ping(Request, frozen=True, tag="ping"):
    pass


ClientMessage = Watch | Unwatch | Send | Say | Ping
