"""The viewers of one table, and their next update, made from the last where little has changed."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol

from floorman.games.cash.state import CashGame
from floorman.games.kinds import EitherGame
from floorman.games.tournament.state import TournamentGame
from floorman.hand.events import Dealt
from floorman.journal import Event
from floorman.table.state import Table
from floorman.views import tournament, wire
from floorman.views.betting import (
    after_betting,
    after_coming_or_going,
    after_one_bet,
    own_after_betting,
)
from floorman.views.frames import Frame
from floorman.views.narrator import Narrator, People
from floorman.views.routine import after_routine, is_routine, own_after_routine
from floorman.views.table import own_view, table_view, terms_view


class Viewer(Protocol):
    """One connection. Neither method may wait, or call the room back.

    A client that falls far behind is dropped, and comes back.
    """

    @property
    def member(self) -> int: ...

    @property
    def floor(self) -> bool: ...

    def send(self, message: wire.Message) -> None: ...

    def update(self, frame: Frame, you: wire.You | None) -> None: ...


Telling = Callable[[], None]
"""Worked out when the game decides, and called once that is durable."""
_OwnViews = dict[Viewer, wire.You]


class Billboard:
    """What a game's head shows at all of its tables."""

    def __init__(self) -> None:
        self.upheavals = 0
        """How often it has changed so that the tables' views must be made afresh."""
        self.tournament: wire.TournamentView | None = None
        """None after any change, until a table needs it."""
        self.terms: tuple[object, wire.TermsView] | None = None
        """With what they were made from."""


class Rail:
    def __init__(self, game: EitherGame, table_no: int, board: Billboard, people: People) -> None:
        # A dict keeps them in order, so that a simulation repeats.
        self.viewers: _OwnViews = {}
        """Each with their own part of the latest update. Replace one, and never change it."""
        self._told: _OwnViews = {}
        """The same, as far as it is durable. A viewer joins it with their first update."""
        self._seated: dict[int | None, list[Viewer]] = {}
        self._game = game
        self._number = table_no
        self._board = board
        self._people = people
        self._narrator = Narrator(people)
        self._narrator.tell(game.tables[table_no].journal.events)
        self._view: wire.TableView | None = None
        self._upheavals = 0
        self._tournament: wire.TournamentView | None = None
        """These two are the billboard's, as `_view` shows it."""

    def admit(self, viewer: Viewer, seq: int, now: int) -> Telling:
        lines = self._narrator.lines.copy()
        update = wire.Update(seq, now, self._whole_view(), lines, fresh=True)
        you = self.viewers[viewer] = self._own_view(viewer, now)
        if you.seat is not None:
            self._note_seats(self.viewers)
        return partial(self._welcome, viewer, Frame(update), you)

    def dismiss(self, viewer: Viewer) -> None:
        you = self.viewers.pop(viewer, None)
        self._told.pop(viewer, None)
        if you and you.seat is not None:
            self._note_seats(self.viewers)

    def news(self, events: list[Event], seq: int, now: int, why: str) -> Telling:
        lines = self._narrator.tell(events)
        if why:
            for line in lines:
                line.why = why if line.by else ""
        self._view, changed = self._from_last(events, now) or self._afresh(now)
        self.viewers.update(changed)
        return partial(self._tell, Frame(wire.Update(seq, now, self._view, lines)), changed)

    def resync(self) -> None:
        for viewer in self.viewers:
            viewer.send(wire.Resync())

    def _welcome(self, viewer: Viewer, frame: Frame, you: wire.You) -> None:
        if viewer in self.viewers:
            self._told[viewer] = you
            viewer.update(frame, you)

    def _tell(self, frame: Frame, changed: _OwnViews) -> None:
        told = self._told
        for viewer, you in changed.items():
            if viewer in told:
                told[viewer] = you
        for viewer, you in told.items():
            viewer.update(frame, you)

    def _note_seats(self, views: _OwnViews) -> None:
        self._seated = {}
        for viewer, you in views.items():
            self._seated.setdefault(you.seat, []).append(viewer)

    def _afresh(self, now: int) -> tuple[wire.TableView, _OwnViews]:
        view = self._whole_view()
        self._upheavals, self._tournament = self._board.upheavals, self._board.tournament
        own = {viewer: self._own_view(viewer, now) for viewer in self.viewers}
        self._note_seats(own)
        return view, own

    def _from_last(self, events: list[Event], now: int) -> tuple[wire.TableView, _OwnViews] | None:
        """With the own views that have changed. None if too much has happened."""
        game, view = self._game, self._view
        if view is None or not events or self._upheavals != self._board.upheavals:
            return None
        table = game.tables[self._number]
        if bet := after_one_bet(view, table, events, self._narrator):
            view, own = bet[0], self._own_after_betting(table, bet[1], False)
        elif more := after_betting(
            view, table, events, kinds := set(map(type, events)), self._narrator
        ):
            view, own = more[0], self._own_after_betting(table, more[1], Dealt in kinds)
        elif noted := after_coming_or_going(view, events, self._people):
            view, own = noted, {}
        elif isinstance(game, TournamentGame) and is_routine(game.tables[self._number], kinds):
            view, own = self._after_routine(game, view, kinds, now)
        else:
            return None
        # In a large field someone goes out between any two bets, and that must cost little.
        if self._tournament is not self._board.tournament:
            assert isinstance(game, TournamentGame)
            self._tournament = self._about(game)
            view.tournament = tournament.at_table(self._tournament, game.tables[self._number])
        return view, own

    def _own_after_betting(self, table: Table, seats: Iterable[int], new_street: bool) -> _OwnViews:
        own = {}
        for seat in seats:
            for viewer in self._seated.get(seat, ()):
                own[viewer] = own_after_betting(self.viewers[viewer], table, new_street)
        return own

    def _after_routine(
        self, game: TournamentGame, before: wire.TableView, kinds: set[type[Event]], now: int
    ) -> tuple[wire.TableView, _OwnViews]:
        table, own = game.tables[self._number], {}
        offers_follow_stacks = game.plan.rebuy or game.plan.add_on
        for viewer, you in self.viewers.items():
            if you.seat is None or offers_follow_stacks:
                own[viewer] = self._own_view(viewer, now)
            else:
                own[viewer] = own_after_routine(you, table, kinds)
        return after_routine(before, game, table, self._narrator), own

    def _about(self, game: TournamentGame) -> wire.TournamentView:
        if self._board.tournament is None:
            self._board.tournament = tournament.about(game.director, game.id, self._people)
        return self._board.tournament

    def _whole_view(self) -> wire.TableView:
        game, number, narrator, people = self._game, self._number, self._narrator, self._people
        board = self._board
        if isinstance(game, CashGame):
            if board.terms is None or board.terms[0] is not game.terms:
                board.terms = game.terms, terms_view(game.terms)
            return table_view(game, game.tables[number], board.terms[1], narrator, people)
        level = game.plan, game.director.level
        if board.terms is None or board.terms[0] != level:
            board.terms = level, tournament.terms_view(game.director)
        table, about = game.tables[number], self._about(game)
        return tournament.table_view(game, table, board.terms[1], about, narrator, people)

    def _own_view(self, viewer: Viewer, now: int) -> wire.You:
        game = self._game
        if isinstance(game, CashGame):
            return own_view(game, game.tables[self._number], viewer.member, viewer.floor, now)
        return tournament.own_view(game, game.tables[self._number], viewer.member, viewer.floor)
