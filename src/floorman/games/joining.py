"""Who has joined a game, by its events."""

from collections.abc import Iterator

from floorman.games.cash.state import CashGame
from floorman.games.kinds import RoomGame
from floorman.games.venue.cash.state import PatronSet
from floorman.games.venue.event.state import Logged
from floorman.journal import Event
from floorman.table.events import Seated
from floorman.tournament.events import Entered
from floorman.venue.facts import Entry

JOINS = frozenset({Seated, Entered, Logged, PatronSet})


def joiners(game: RoomGame, events: list[Event]) -> Iterator[int]:
    """A member may be named again, as when they change seats."""
    for event in events:
        if isinstance(event, Seated) and isinstance(game, CashGame):
            yield event.player.member
        elif isinstance(event, Entered):
            yield event.member
        elif isinstance(event, Logged) and isinstance(event.line.fact, Entry):
            yield event.line.fact.member
        elif isinstance(event, PatronSet) and event.patron.sitting:
            yield event.patron.member
