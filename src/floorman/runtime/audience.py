"""Who is watching which table, and what each of them is to be told."""

import logging
from collections.abc import Callable, Container, Iterable
from functools import partial
from typing import Protocol
from weakref import WeakKeyDictionary

from floorman.games.cash.state import CashGame
from floorman.games.kinds import EitherGame
from floorman.games.machine import TableKey
from floorman.games.terms import Terms
from floorman.hand.events import Dealt
from floorman.journal import Event
from floorman.views import tournament, wire
from floorman.views.betting import after_betting, own_after_betting
from floorman.views.frames import Frame
from floorman.views.narrator import Narrator, People
from floorman.views.notices import changes_only_the_counts
from floorman.views.table import own_view, table_view, terms_view

log = logging.getLogger(__name__)


class Viewer(Protocol):
    """One connection. Neither method may wait: a slow client drops its queue and resynchronises."""

    @property
    def member(self) -> int: ...

    @property
    def floor(self) -> bool: ...

    def send(self, message: wire.Message) -> None: ...

    def update(self, frame: Frame, you: wire.You | None) -> None: ...


Telling = Callable[[], None]
"""Worked out when the game decides, and called once that is durable."""


class _Rail:
    """The viewers of one table."""

    def __init__(self, game: EitherGame, table_no: int, people: People) -> None:
        # A dict keeps them in order, so that a simulation repeats.
        self.viewers: dict[Viewer, wire.You | None] = {}
        """Each with their own part of the latest update."""
        self.view: wire.TableView | None = None
        self.head_as_of: tuple[list[Event], int] = ([], 0)
        """The head's journal and its length when `view` was made, since it shows in the view."""
        self.upheavals = -1
        self.narrator = Narrator(people)
        self.narrator.tell(game.tables[table_no].journal.events)
        self.terms: tuple[Terms, wire.TermsView] | None = None


def _own_view(game: EitherGame, table_no: int, viewer: Viewer, now: int) -> wire.You:
    if isinstance(game, CashGame):
        return own_view(game, game.tables[table_no], viewer.member, viewer.floor, now)
    return tournament.own_view(game, game.tables[table_no], viewer.member, viewer.floor)


def _tell(rail: _Rail, frame: Frame, views: Iterable[tuple[Viewer, wire.You | None]]) -> None:
    for viewer, you in views:
        if viewer in rail.viewers:
            viewer.update(frame, you)


def _resync(rail: _Rail) -> None:
    for viewer in rail.viewers:
        viewer.send(wire.Resync())


class Audience:
    def __init__(self, people: People) -> None:
        self._people = people
        self._rails: dict[TableKey, _Rail] = {}
        self._watching: dict[int, dict[Viewer, set[TableKey]]] = {}
        self._upheavals: WeakKeyDictionary[EitherGame, int] = WeakKeyDictionary()
        """How often a game's head has changed so that its tables' views must be made afresh."""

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
            rail = self._rails[key] = _Rail(game, table_no, self._people)
        rail.viewers[viewer] = None
        self.connect(viewer).add(key)
        lines = rail.narrator.lines.copy()
        update = wire.Update(seq, now, self._view(rail, game, table_no), lines, fresh=True)
        you = _own_view(game, table_no, viewer, now)
        return partial(_tell, rail, Frame(update), [(viewer, you)])

    def unwatch(self, viewer: Viewer, key: TableKey) -> None:
        self._watching.get(viewer.member, {}).get(viewer, set()).discard(key)
        if rail := self._rails.get(key):
            rail.viewers.pop(viewer, None)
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
        if not (table_no or changes_only_the_counts(game, events)):
            self._upheavals[game] = self._upheavals.get(game, 0) + 1
        rail = self._rails.get((game.id, table_no))
        if rail is None:
            return None
        try:
            return self._news(rail, game, table_no, events, seq, now, why)
        except Exception:
            # The events are in the batch by now, and their letters and deadlines must follow.
            log.exception("The news of table %d-%d could not be told", game.id, table_no)
            del self._rails[game.id, table_no]
            return partial(_resync, rail)

    def _news(
        self,
        rail: _Rail,
        game: EitherGame,
        table_no: int,
        events: list[Event],
        seq: int,
        now: int,
        why: str,
    ) -> Telling:
        lines = rail.narrator.tell(events)
        for line in lines if why else ():
            line.why = why if line.by else ""
        table, viewers = game.tables[table_no], rail.viewers
        journal, length = rail.head_as_of
        same_head = journal is game.head.journal.events and len(journal) == length
        if not same_head:
            self._catch_up(rail, game)
        quick = events and rail.view and after_betting(rail.view, table, events, rail.narrator)
        rail.view, changed = quick or (self._view(rail, game, table_no), None)
        on_new_street = Dealt in map(type, events)
        for viewer, you in viewers.items():
            if changed is None or you is None:
                viewers[viewer] = _own_view(game, table_no, viewer, now)
            elif you.seat in changed:
                viewers[viewer] = own_after_betting(you, table, on_new_street)
        frame = Frame(wire.Update(seq, now, rail.view, lines))
        return partial(_tell, rail, frame, list(viewers.items()))

    def _catch_up(self, rail: _Rail, game: EitherGame) -> None:
        """In a large field someone goes out between any two bets, and that must cost little."""
        upheavals = self._upheavals.get(game, 0)
        if rail.view and upheavals == rail.upheavals and not isinstance(game, CashGame):
            rail.view = tournament.with_fresh_counts(rail.view, game.director)
        else:
            rail.view = None
        rail.upheavals = upheavals
        rail.head_as_of = (game.head.journal.events, len(game.head.journal.events))

    def _view(self, rail: _Rail, game: EitherGame, table_no: int) -> wire.TableView:
        if not isinstance(game, CashGame):
            return tournament.table_view(game, game.tables[table_no], rail.narrator, self._people)
        if rail.terms is None or rail.terms[0] is not game.terms:
            rail.terms = game.terms, terms_view(game.terms)
        return table_view(game, game.tables[table_no], rail.terms[1], rail.narrator, self._people)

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

    def start_again(self) -> None:
        """What they were following may not have been stored: each must watch afresh."""
        self._rails.clear()
        for viewers in list(self._watching.values()):
            for viewer, watched in list(viewers.items()):
                watched.clear()
                viewer.send(wire.Resync())
