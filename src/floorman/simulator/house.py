"""The real room on the simulated clock: commits that lag, restarts, and the way in for commands."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Protocol

from msgspec import Struct

from floorman.games.cash.state import CashGame
from floorman.games.commands import Command
from floorman.games.kinds import EitherGame
from floorman.games.machine import Actor, TableKey
from floorman.games.tournament.state import TournamentGame
from floorman.journal import Event
from floorman.money.transfers import Book, member_account
from floorman.refusal import Refusal
from floorman.runtime.audience import Viewer
from floorman.runtime.room import Room
from floorman.simulator.agenda import Agenda
from floorman.simulator.checks.likeness import differences, likeness
from floorman.simulator.inspector import Inspector
from floorman.simulator.menu import Menu
from floorman.simulator.premises import Premises
from floorman.store.batch import Batch
from floorman.views.wire import Person

SLOWEST_COMMIT_MS = 1500
"""Far slower than a real disk, so that games are often well ahead of the store."""
SENT_TWICE = 0.01

Observer = Callable[[CashGame, Command, dict[int, list[Event]]], None]
TournamentObserver = Callable[[TournamentGame, Command, dict[int, list[Event]]], None]


class Screen(Viewer, Protocol):
    def shows(self, table: str) -> bool: ...

    def lose_line(self, away_ms: int) -> None: ...


class Errand(Struct, eq=False):
    """A command with its id, however often it is sent."""

    key: TableKey
    actor: Actor
    command: Command
    id: str
    first_sent: int
    hopeless: bool = False
    on_refusal: Callable[[Refusal], None] | None = None
    sent: int = 0
    done: int = 0
    """How often it has changed a game, and been stored."""
    heard: bool = False
    """Whether an answer has reached the sender."""


class House:
    def __init__(self, premises: Premises, players: int, random: Random, game: str) -> None:
        self.menu = Menu(game, random)
        self.premises = premises
        self.random = random
        self.agenda = Agenda()
        names = ["The Floor", *(f"Scripted {number + 1}" for number in range(players))]
        enrolled = premises.enrol(names, self.agenda.now)
        self.staff, *self.members = enrolled
        self.tab = premises.open_tab()
        self.inspector = Inspector(premises, self.agenda, random, players)
        self.observers: list[Observer] = [self.inspector.after_command]
        self.tournament_observers: list[TournamentObserver] = []
        self.on_sockets_lost: Callable[[], None] = lambda: None
        self._people = {m: Person(m, name) for m, name in zip(enrolled, names, strict=True)}
        self._errands: dict[int, Errand] = {}
        """Those that wait for an answer, by the identity of their command."""
        self._commands = 0
        self._batch: Batch | None = None
        self.room = self._new_room()
        self.room.recover()

    def _new_room(self) -> Room:
        agenda, entropy = self.agenda, Random(self.random.getrandbits(64)).randbytes
        room = Room(self.premises.store, self._people.__getitem__, lambda: agenda.now, entropy)
        room.observer = self._observe
        room.set_maintenance(self.inspector.in_maintenance)
        return room

    def _observe(self, game: EitherGame, command: Command, news: dict[int, list[Event]]) -> None:
        if isinstance(game, CashGame):
            for observer in self.observers:
                observer(game, command, news)
        else:
            for tournament_observer in self.tournament_observers:
                tournament_observer(game, command, news)
        if errand := self._errands.get(id(command)):
            self.inspector.once_stored(partial(self._count, errand))

    # Commits and restarts.

    @property
    def is_storing(self) -> bool:
        return self._batch is not None

    def start_commit(self) -> None:
        if self._batch is None and (batch := self.room.take_batch()) is not None:
            self._batch = batch
            self.inspector.batch_taken(self.room.game, batch)
            self.agenda.after(self._commit_ms(), partial(self._end_commit, batch))

    def _commit_ms(self) -> float:
        return SLOWEST_COMMIT_MS * self.random.random()

    def _end_commit(self, batch: Batch) -> None:
        if batch is self._batch:
            self.room.committed(self._store(batch))

    def _store(self, batch: Batch) -> list[bool]:
        self._batch = None
        held = self.premises.store.commit(batch)
        self.inspector.batch_stored(batch, held)
        return held

    def restart(self) -> None:
        """Go back to the store, with or without the batch on its way."""
        if self._batch is not None and self.random.random() < 0.5:
            self._store(self._batch)
        self._batch = None
        self.inspector.go_back_to_store()
        self.room.failed()
        if new_process := self.random.random() < 0.5:
            self.room = self._new_room()
        self.inspector.tally["restart" if new_process else "resync"] += 1
        self.room.recover()
        if new_process:
            self.on_sockets_lost()

    def close(self) -> None:
        self.inspector.books.close(self.premises.balances())

    def set_maintenance(self, on: bool) -> None:
        self.inspector.in_maintenance = on
        self.room.set_maintenance(on)

    # Commands and views.

    def line_to(self, screen: Screen) -> Viewer:
        """What the room is given in the screen's place."""
        return screen

    def pay_in(self, book: Book, member: int, amount: int) -> None:
        self.premises.pay_in(book, member, amount, self.staff, self.agenda.now)
        self.inspector.books.paid_in(book, member_account(member), amount)

    def send(self, key: TableKey, actor: Actor, command: Command, hopeless: bool = False) -> Errand:
        """A `hopeless` command is one that no state of the game could accept."""
        self._commands += 1
        errand = Errand(key, actor, command, str(self._commands), self.agenda.elapsed, hopeless)
        game = self.room.game(key[0]) if hopeless else None
        before = likeness(game) if game else {}
        self._post(errand)
        if game and (different := differences(before, likeness(game))):
            self.inspector.report(f"the refused {command} changed {different}")
        return errand

    def _post(self, errand: Errand) -> None:
        self._submit(errand)
        if self.random.random() < SENT_TWICE:
            self.agenda.after(self.random.choice((0, 50, 5000)), partial(self._submit, errand))

    def _submit(self, errand: Errand) -> None:
        errand.sent += 1
        self._errands[id(errand.command)] = errand
        reply = partial(self._answered, errand, errand.done)
        self.room.submit(errand.key, errand.actor, errand.command, errand.id, reply)

    def _count(self, errand: Errand) -> None:
        errand.done += 1
        if errand.done > 1:
            self.inspector.report(f"the repeated {errand.command} was done twice")

    def _answered(self, errand: Errand, done_before: int, refusal: Refusal | None) -> None:
        errand.sent -= 1
        if not errand.sent:
            del self._errands[id(errand.command)]
        report = self.inspector.report
        if refusal is None:
            if errand.hopeless:
                report(f"the illegal {errand.command} was accepted")
            elif not errand.done:
                report(f"{errand.command} was answered before it was stored")
        else:
            self.inspector.tally[f"refused: {refusal.code}"] += 1
            was_done = errand.done and (done_before or not errand.sent)
            if refusal.code == "repeated":
                if not errand.done:
                    report(f"{errand.command} was called repeated, and was never done")
            elif was_done and refusal.code != "unavailable":
                report(f"{errand.command} was refused as {refusal.code}, though it was done")
        self._reply(errand, refusal)

    def _reply(self, errand: Errand, refusal: Refusal | None) -> None:
        if refusal is None or refusal.code == "repeated":
            return
        if refusal.code == "unavailable":
            self.agenda.after(2000, partial(self._submit, errand))
        elif errand.on_refusal:
            errand.on_refusal(refusal)
