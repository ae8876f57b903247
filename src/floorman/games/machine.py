"""What passes between a game and whatever runs it."""

from typing import Protocol

from msgspec import Struct

from floorman.games.commands import Command
from floorman.games.terms import Terms
from floorman.games.venue.cash.session import Session
from floorman.rules.settings import HouseRules
from floorman.seating.bars import Bars
from floorman.seating.rights import Entropy
from floorman.table.state import Debt
from floorman.tournament.plan import Plan
from floorman.tournament.state import FlightReport
from floorman.venue.programme import Programme

Published = Terms | Plan | Programme | Session
"""What a game is opened with."""

TableKey = tuple[int, int]
"""The game, and its table. Table 0 is the part of the game that is no table: a stake's list."""


class Actor(Struct, frozen=True, gc=False):
    member: int
    floor: bool = False
    """Staff. A home game knows its host by itself."""


ROOM = Actor(0, floor=True)
"""The room itself: timers, recovery and letters."""


# Commands that only the room gives.


class Open(Command, frozen=True, tag="open"):
    terms: Published
    host: int


class Wake(Command, frozen=True, tag="wake"):
    """The deadline has come."""


class Resume(Command, frozen=True, tag="resume"):
    """The room is back after a stop."""

    stopped_at: int
    """The last moment that the game is known to have been running."""


class Restored(Command, frozen=True, tag="restored"):
    """The room has been put back from a backup, so its players may have gone long ago."""


class Nudge(Command, frozen=True, tag="nudge"):
    """Maintenance has begun or ended."""


class Enforce(Command, frozen=True, tag="enforce"):
    """The bars that concern this member have changed."""

    member: int


class Republish(Command, frozen=True, tag="republish"):
    """The room has published a new version of its rules (MEM-5)."""

    old: HouseRules
    new: HouseRules


class Presence(Command, frozen=True, tag="presence"):
    connected: bool


class Arrive(Command, frozen=True, tag="arrive"):
    """A letter from a closing game: seat this player, whose stack is in transit."""

    member: int
    stack: int
    debt: Debt
    absent: bool
    left: TableKey


class Report(Command, frozen=True, tag="report"):
    """A letter from a flight to its final. The money is in transit."""

    flight: FlightReport


Mail = Arrive | Report


class Surroundings(Protocol):
    """What a game may know of the room."""

    @property
    def in_maintenance(self) -> bool: ...

    @property
    def bars(self) -> Bars: ...

    def terms_of(self, game: int) -> Terms | Plan | None:
        """None unless that game is open."""

    def is_watching(self, member: int, game: int) -> bool: ...

    def next_entry(self, game: int) -> int:
        """The number that this command's entry will have in the log of the game's head."""

    def has_left_since(self, member: int, game: int, since: int) -> bool:
        """Whether they were watching that tournament after that time, and are not now."""


class Step(Struct):
    """One command on its way through a game: what it may draw on, and what it leaves to do."""

    actor: Actor
    now: int
    entropy: Entropy
    room: Surroundings
    letters: list[tuple[int, Mail]] = []
    """For other games. Each is committed with this step's events, and delivered once."""
    asks: list[tuple[int, int, Command]] = []
    """A table, a member, and a command to give in their name. A crash may lose it."""
