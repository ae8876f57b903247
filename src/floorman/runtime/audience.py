"""Who is watching which table, and what each of them is to be told."""

import logging
from collections.abc import Container
from weakref import WeakValueDictionary

from floorman.games.kinds import EitherGame
from floorman.games.machine import TableKey
from floorman.journal import Event
from floorman.runtime.rail import Billboard, Rail, Telling, Viewer
from floorman.views import wire
from floorman.views.narrator import People
from floorman.views.notices import changes_only_the_counts

__all__ = ["Audience", "Viewer"]

log = logging.getLogger(__name__)


class Audience:
    def __init__(self, people: People) -> None:
        self._people = people
        self._rails: dict[TableKey, Rail] = {}
        self._watching: dict[int, dict[Viewer, set[TableKey]]] = {}
        self._billboards: WeakValueDictionary[EitherGame, Billboard] = WeakValueDictionary()
        """Each lasts as long as one of its game's tables has a rail."""

    def connect(self, viewer: Viewer) -> set[TableKey]:
        """Gives the tables that it watches."""
        return self._watching.setdefault(viewer.member, {}).setdefault(viewer, set())

    def disconnect(self, viewer: Viewer) -> list[TableKey]:
        """Gives the tables that it watched."""
        watched = sorted(self.connect(viewer))
        for key in watched:
            self.unwatch(viewer, key)
        del self._watching[viewer.member][viewer]
        if not self._watching[viewer.member]:
            del self._watching[viewer.member]
        return watched

    def watch(self, viewer: Viewer, game: EitherGame, table_no: int, seq: int, now: int) -> Telling:
        key = (game.id, table_no)
        rail = self._rails.get(key)
        if rail is None:
            board = self._billboards.setdefault(game, Billboard())
            rail = self._rails[key] = Rail(game, table_no, board, self._people)
        self.connect(viewer).add(key)
        return rail.admit(viewer, seq, now)

    def unwatch(self, viewer: Viewer, key: TableKey) -> None:
        self._watching.get(viewer.member, {}).get(viewer, set()).discard(key)
        if rail := self._rails.get(key):
            rail.dismiss(viewer)
            if not rail.viewers:
                del self._rails[key]

    def watched_by(self, member: int) -> set[TableKey]:
        return set().union(*self._watching.get(member, {}).values())

    def watchers(self, key: TableKey) -> list[Viewer]:
        """It goes through every connection."""
        connections = (each for viewers in self._watching.values() for each in viewers.items())
        return [viewer for viewer, watched in connections if key in watched]

    def is_watched(self, besides: Container[int]) -> bool:
        return any(v.member not in besides for rail in self._rails.values() for v in rail.viewers)

    def news(
        self, game: EitherGame, table_no: int, events: list[Event], seq: int, now: int, why: str
    ) -> Telling | None:
        if not table_no and (board := self._billboards.get(game)):
            board.upheavals += not changes_only_the_counts(game, events)
            board.tournament = None
        rail = self._rails.get((game.id, table_no))
        if rail is None:
            return None
        try:
            return rail.news(events, seq, now, why)
        except Exception:
            # The events are in the batch by now, and their letters and deadlines must follow.
            log.exception("The news of table %d-%d could not be told", game.id, table_no)
            del self._rails[game.id, table_no]
            return rail.resync

    def broadcast(self, key: TableKey, message: wire.Message) -> None:
        if rail := self._rails.get(key):
            for viewer in list(rail.viewers):
                viewer.send(message)

    def notify(self, member: int, message: wire.Message) -> None:
        for viewer in list(self._watching.get(member, ())):
            viewer.send(message)

    def notify_all(self, message: wire.Message) -> None:
        for member in list(self._watching):
            self.notify(member, message)

    def members(self) -> list[int]:
        return list(self._watching)

    def start_game_again(self, game: int) -> None:
        """Its tables have changed untold. Their viewers count as there while they watch afresh."""
        rails = [self._rails.pop(key) for key in list(self._rails) if key[0] == game]
        for viewer in dict.fromkeys(viewer for rail in rails for viewer in rail.viewers):
            viewer.send(wire.Resync())

    def start_again(self) -> None:
        """What they were following may not have been stored: each must watch afresh."""
        self._rails.clear()
        for viewers in list(self._watching.values()):
            for viewer, watched in list(viewers.items()):
                watched.clear()
                viewer.send(wire.Resync())
