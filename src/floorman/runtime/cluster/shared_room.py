"""A room that holds every open game, but decides only for those that are leased to its node.

The others follow their owners' entries, so every page and view can be made on any node.
"""

from collections.abc import Collection, Iterable
from functools import partial
from typing import Protocol

from floorman.games.commands import Command
from floorman.games.machine import Actor, Nudge, Published, Resume, TableKey
from floorman.journal import Event
from floorman.money.transfers import Book, Transfer
from floorman.runtime.audience import Viewer
from floorman.runtime.cluster.bulletins import Logged, Move
from floorman.runtime.outbox import Reply, no_reply
from floorman.runtime.receipts import Receipts
from floorman.runtime.room import Order, Room
from floorman.runtime.running import RunningGame
from floorman.store.batch import Letter, Receipt, StoredPart


class Others(Protocol):
    """The other nodes, as the room needs them."""

    def tell_of(self, move: Move) -> None: ...

    def ask(
        self, table: TableKey, actor: Actor, command: Command, command_id: str, reply: Reply
    ) -> None: ...

    def watched_by(self, member: int) -> set[TableKey]: ...

    def attendance_changed(self, member: int) -> None: ...

    def call_a_round(self) -> None: ...


class SharedRoom(Room):
    _others: Others
    ours: set[int]

    def begin(self, others: Others) -> None:
        """In place of `recover`. The games come by `catch_up`, and then the room is `reopen`ed."""
        self._others, self.ours = others, set()
        # Those of its last life may never have been committed.
        self._receipts = Receipts()

    def reopen(self) -> None:
        self.is_up = True
        self._audience.start_again()

    def failed(self) -> None:
        self.ours = set()
        super().failed()

    def is_ours(self, game_id: int) -> bool:
        return game_id in self.ours

    def held(self) -> Collection[int]:
        return self._running.keys()

    def weights(self) -> dict[int, int]:
        return {key: max(1, len(each.game.open_tables)) for key, each in self._running.items()}

    # Our own games.

    def open_game(self, game_id: int, terms: Published, by: int, host: int, reply: Reply) -> None:
        if self.is_up:
            self.ours.add(game_id)
        super().open_game(game_id, terms, by, host, reply)

    def submit(
        self,
        key: TableKey,
        actor: Actor,
        command: Command,
        command_id: str = "",
        reply: Reply = no_reply,
    ) -> None:
        if key[0] in self.ours or key[0] not in self._running or not self.is_up:
            super().submit(key, actor, command, command_id, reply)
        else:
            self._others.ask(key, actor, command, command_id, reply)

    def _after_hold(self, hold: Transfer, order: Order, reply: Reply, held: bool) -> None:
        if order[0][0] in self.ours:
            return super()._after_hold(hold, order, reply, held)
        # The game is being handed over, and its next owner must make a hold of its own.
        self._release([(hold.book, hold.target, hold.amount)] if held else [])
        return self.when_durable(
            lambda refusal: reply(refusal) if refusal else self.submit(*order, reply)
        )

    def _tell(
        self,
        running: RunningGame,
        news: dict[int, list[Event]],
        now: int,
        why: str,
        only_a_bet: bool,
    ) -> None:
        if news:
            rows = self._outbox.batch.entries[-len(news) :]
            entries = [
                Logged(row.table_no, row.seq, row.body, not running.logs[row.table_no].entries)
                for row in rows
            ]
            move = Move(running.game.id, entries, why, only_a_bet)
            self._outbox.then(partial(self._others.tell_of, move))
        super()._tell(running, news, now, why, only_a_bet)

    def _post(self, letter: Letter) -> None:
        self._others.call_a_round()

    def deliver(self, letter: Letter, stored: list[StoredPart] | None) -> None:
        """`stored` is for a game that has closed since the letter was sent."""
        if letter.game not in self._running and stored:
            self._running[letter.game] = RunningGame(letter.game, stored, self._store.codec)
        self._deliver(letter)

    def take_up(
        self,
        game_id: int,
        stored: list[StoredPart],
        receipts: list[Receipt],
        holds: Iterable[tuple[Book, str, int]],
    ) -> None:
        """Call `carry_on` once all that are being taken up have been."""
        self.catch_up(game_id, stored)
        self.ours.add(game_id)
        if running := self._running.get(game_id):
            running.logs = {part.table_no: part for part in stored}
        self._outbox.batch.receipts += self._receipts.recall(receipts, self._clock())
        self._release(holds)

    def carry_on(self, game_id: int, *, was_cut: bool) -> None:
        """A game that was handed over goes on as if nothing had happened."""
        if not (running := self._running.get(game_id)):
            return
        self._tell_every_part(running, Resume(running.last_ran_at()) if was_cut else Nudge())
        game = self.game(game_id)
        for table in [game.tables[number] for number in sorted(game.open_tables)] if game else ():
            for _, seat in list(table.taken()):
                self._note_presence((game_id, table.number), seat.member)

    # Other nodes' games.

    def follow(self, move: Move) -> bool:
        """False if something before it is missing, so that the game must `catch_up`."""
        running, first = self._running.get(move.game), move.entries[0]
        if running and all(each.seq <= running.seq(each.table_no) for each in move.entries):
            return True
        if running is None and (first.table_no, first.seq) == (0, 1):
            running = RunningGame.begun_by(move.game, first.body, self._store.codec)
            self._running[move.game] = running
        if not running or any(each.seq != running.seq(each.table_no) + 1 for each in move.entries):
            return False
        assert move.game not in self.ours, "two nodes have written for one game"
        news, at = {}, 0
        for each in move.entries:
            entry = running.follow(each.table_no, each.body, folded=each.folded)
            news[each.table_no], at = entry.events, entry.at
        if first.seq == 1:
            self._list(running.game)
        super()._tell(running, news, at, move.why, move.only_a_bet)
        return True

    def catch_up(self, game_id: int, stored: list[StoredPart]) -> None:
        """With the store, which may by now be behind what has been followed."""
        running = self._running.get(game_id)
        if running is None and stored:
            running = self._running[game_id] = RunningGame(game_id, stored, self._store.codec)
        elif running is None or not running.catch_up(stored):
            return
        if running.game.head.closed:
            self._unlist(game_id)
            del self._running[game_id]
        else:
            self._list(running.game)
        self._audience.start_game_again(game_id)
        self.on_venue_news(game_id)

    # Viewers, wherever they are.

    def watch(self, viewer: Viewer, key: TableKey) -> None:
        super().watch(viewer, key)
        self._others.attendance_changed(viewer.member)

    def _note_leaving(self, key: TableKey, member: int) -> None:
        self._others.attendance_changed(member)
        super()._note_leaving(key, member)

    def _note_presence(self, key: TableKey, member: int) -> None:
        if key[0] in self.ours:
            super()._note_presence(key, member)

    def _watched_by(self, member: int) -> set[TableKey]:
        return self._audience.watched_by(member) | self._others.watched_by(member)

    def watching_here(self, members: Iterable[int] | None = None) -> dict[int, list[TableKey]]:
        audience = self._audience
        return {
            member: sorted(audience.watched_by(member))
            for member in (audience.members() if members is None else members)
        }

    def came_or_went(self, member: int, key: TableKey) -> None:
        """On another node."""
        super()._note_leaving(key, member)
