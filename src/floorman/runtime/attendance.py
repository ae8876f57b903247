"""Viewers come and go, and a table is told when one of them is its player."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container

from floorman.games.commands import Command
from floorman.games.machine import ROOM, Actor, Nudge, Presence, TableKey
from floorman.games.tournament.state import TournamentGame
from floorman.refusal import Refusal
from floorman.runtime.audience import Audience, Viewer
from floorman.runtime.outbox import Outbox
from floorman.runtime.roster import Roster
from floorman.store.batch import Store
from floorman.table.state import Table
from floorman.views import wire
from floorman.views.table import People


class Attendance(Roster, ABC):
    def __init__(
        self, store: Store, people: People, clock: Callable[[], int], on_work: Callable[[], None]
    ) -> None:
        super().__init__(store)
        self._clock = clock
        self._outbox = Outbox(on_work)
        self._audience = Audience(people)

    @abstractmethod
    def submit(self, key: TableKey, actor: Actor, command: Command) -> None: ...

    def connect(self, viewer: Viewer) -> None:
        self._audience.connect(viewer)

    def disconnect(self, viewer: Viewer) -> None:
        for key in self._audience.disconnect(viewer):
            self._note_leaving(key, viewer.member)

    def watch(self, viewer: Viewer, key: TableKey) -> None:
        game = self.game(key[0])
        self.check_is_up()
        if game and key[1] in game.tables:
            seq = self._running[game.id].seq(key[1])
            self._outbox.then(self._audience.watch(viewer, game, key[1], seq, self._clock()))
        elif isinstance(game, TournamentGame) and not key[1]:
            self._audience.connect(viewer).add(key)
            if game.director.stage == "registering" and viewer.member in game.director.players:
                # A sit-and-go that gives the absent no stack may have been waiting for them.
                self.submit(key, ROOM, Nudge())
        else:
            raise Refusal("not_found", "That table is not open.")
        self._note_presence(key, viewer.member)

    def unwatch(self, viewer: Viewer, key: TableKey) -> None:
        self._audience.unwatch(viewer, key)
        self._note_leaving(key, viewer.member)

    def is_watched(self, besides: Container[int]) -> bool:
        """Whether any table has a viewer who is none of these members."""
        return self._audience.is_watched(besides)

    def page_readers(self, tournament: int) -> list[Viewer]:
        return self._audience.watchers((tournament, 0))

    def broadcast(self, key: TableKey, message: wire.Message) -> None:
        self._audience.broadcast(key, message)

    def notify_all(self, message: wire.Message) -> None:
        self._audience.notify_all(message)

    def is_watching(self, member: int, game: int) -> bool:
        return any(key[0] == game for key in self._watched_by(member))

    def _watched_by(self, member: int) -> set[TableKey]:
        return self._audience.watched_by(member)

    def has_left_since(self, member: int, game: int, since: int) -> bool:
        left_lately = self._running[game].left_at.get(member, 0) > since
        return left_lately and not self.is_watching(member, game)

    def _note_leaving(self, key: TableKey, member: int) -> None:
        if key[0] in self.tournaments:
            self._running[key[0]].left_at[member] = self._clock()
        self._note_presence(key, member)

    def _note_presence(self, key: TableKey, member: int) -> None:
        """A tournament moves its players, so there any of its pages counts."""
        table: Table | None = None
        if tournament := self.tournaments.get(key[0]):
            table, connected = tournament.table_of(member), self.is_watching(member, key[0])
        elif game := self.games.get(key[0]):
            table, connected = game.tables.get(key[1]), key in self._watched_by(member)
        seat = table.seat_of(member) if table else None
        if table and seat is not None and table.seat(seat).disconnected == connected:
            self.submit((key[0], table.number), Actor(member), Presence(connected))
