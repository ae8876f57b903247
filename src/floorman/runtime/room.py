"""The room's games, their deadlines, and the rule that nothing is told before it is stored.

It does no waiting of its own. Its owner calls `wake` at `next_deadline`, and gives each
`take_batch` to the store, answering with `committed` or `failed`. Games decide ahead meanwhile.
"""

import logging
from collections.abc import Callable, Container
from functools import partial

from floorman.games.cash.books import to_hold
from floorman.games.cash.decide import decide
from floorman.games.cash.events import Frozen, GameClosed, Listed, Unlisted
from floorman.games.cash.state import CashGame
from floorman.games.commands import Act, Command, FloorCommand
from floorman.games.machine import ROOM, Actor, Open, Presence, Resume, Step, TableKey, Wake
from floorman.games.terms import Terms
from floorman.journal import Event
from floorman.money.transfers import Book, Transfer, hold_account, member_account
from floorman.refusal import Refusal
from floorman.runtime.audience import Audience, Viewer
from floorman.runtime.deadlines import Deadlines
from floorman.runtime.outbox import Outbox, Reply
from floorman.runtime.receipts import Receipts
from floorman.runtime.running import RunningGame
from floorman.seating.rights import Entropy
from floorman.store import codec
from floorman.store.batch import RECEIPT_LIFE_MS, Batch, Letter, Receipt, Remark, Store
from floorman.store.ledger import Posting
from floorman.table.events import Seated
from floorman.views import wire
from floorman.views.notices import notices
from floorman.views.table import People

log = logging.getLogger(__name__)

Observer = Callable[[CashGame, Command, dict[int, list[Event]]], None]

_WAKE = Wake()
_NOT_SAVING = "The room cannot save just now, and is going back to what it has. Try again shortly."


def _no_reply(_refusal: Refusal | None) -> None:
    pass


class Room:
    def __init__(
        self,
        store: Store,
        people: People,
        clock: Callable[[], int],
        entropy: Entropy,
        on_work: Callable[[], None] = lambda: None,
    ) -> None:
        self.games: dict[int, CashGame] = {}
        """The open games. They run ahead of the store: see `when_durable`."""
        self.observer: Observer | None = None
        """Shown each command that changed a game, with its events by table."""
        self._store = store
        self._clock = clock
        self._entropy = entropy
        self._outbox = Outbox(on_work)
        self._audience = Audience(people)
        self._running: dict[int, RunningGame] = {}
        self._deadlines = Deadlines()
        self._receipts = Receipts()
        self._is_up = False

    # Starting, and starting again.

    def recover(self) -> None:
        store, now = self._store, self._clock()
        self._receipts = Receipts(store.receipts(since=now - RECEIPT_LIFE_MS))
        for book, account, amount in store.holds():
            _, game, member = account.split(":")
            self._release(book, int(game), int(member), amount)
        for game_id in store.open_games():
            if (running := self._load(game_id)).logs:
                self.games[game_id] = running.game
        letters = store.letters()
        self._is_up = True
        self._audience.start_again()
        for game_id, open_game in list(self.games.items()):
            for number in (0, *sorted(open_game.open_tables)):
                self._run(self._running[game_id], number, ROOM, Resume())
        for letter in letters:
            self._deliver(letter)

    def _load(self, game_id: int) -> RunningGame:
        running = RunningGame(game_id, self._store.load(game_id), self._store.codec)
        self._running[game_id] = running
        return running

    def failed(self) -> None:
        """The batch may not be stored. Drop all that was decided, until `recover`."""
        self._is_up = False
        self.games.clear()
        self._running, self._deadlines = {}, Deadlines()
        self._outbox.abandon(Refusal("unavailable", _NOT_SAVING))

    # Commit, then tell.

    def take_batch(self) -> Batch | None:
        return self._outbox.take()

    def committed(self, held: list[bool]) -> None:
        self._outbox.committed(held)

    def when_durable(self, reply: Reply, refusal: Refusal | None = None) -> None:
        """Reply once all that has been decided so far is stored."""
        if not self._is_up:
            reply(Refusal("unavailable", _NOT_SAVING))
        elif reply is not _no_reply:
            self._outbox.reply(reply, refusal)

    # Commands.

    def open_game(self, game_id: int, terms: Terms, by: int, host: int, reply: Reply) -> None:
        if not self._is_up:
            return self.when_durable(reply)
        running = self._running[game_id] = RunningGame(game_id, [], self._store.codec)
        refusal = self._run(running, 0, Actor(by, floor=True), Open(terms, host))
        if refusal:
            del self._running[game_id]
        else:
            self.games[game_id] = running.game
        return self.when_durable(reply, refusal)

    def submit(
        self,
        key: TableKey,
        actor: Actor,
        command: Command,
        command_id: str = "",
        reply: Reply = _no_reply,
    ) -> None:
        game = self.games.get(key[0])
        if game is None or not (amount := to_hold(game.terms.book, command)):
            return self.when_durable(reply, self._answer(key, actor, command, command_id))

        # The money is reserved first, and the game hears of the command only afterwards.
        book, member = game.terms.book, actor.member
        hold = Transfer(book, member_account(member), hold_account(game.id, member), amount, "hold")

        def go_on(held: bool) -> None:
            refusal = self._answer(key, actor, command, command_id, funded=held)
            if held and refusal:
                self._release(book, key[0], member, amount)
            self.when_durable(reply, refusal)

        return self._outbox.hold(hold, self._clock(), go_on, reply)

    def _release(self, book: Book, game: int, member: int, amount: int) -> None:
        back = Transfer(book, hold_account(game, member), member_account(member), amount, "hold")
        self._outbox.batch.postings.append(Posting(back, self._clock()))

    def _answer(
        self, key: TableKey, actor: Actor, command: Command, command_id: str, funded: bool = True
    ) -> Refusal | None:
        if self._receipts.has(key[0], actor.member, command_id):
            return Refusal("repeated", "That was done already.")
        if key[0] not in self.games:
            return Refusal("not_found", "That game is not open.")
        if not funded:
            return Refusal("funds", "Your balance does not cover that.")
        refusal = self._run(self._running[key[0]], key[1], actor, command)
        if command_id and refusal is None:
            receipt = Receipt(key[0], actor.member, command_id, self._clock())
            self._receipts.add(receipt)
            self._outbox.batch.receipts.append(receipt)
        return refusal

    def _run(
        self, running: RunningGame, number: int, actor: Actor, command: Command
    ) -> Refusal | None:
        game, step = running.game, Step(actor, self._clock(), self._entropy, self._terms_of)
        try:
            try:
                decide(game, number, command, step)
            except Refusal as refusal:
                if running.news():
                    raise AssertionError("a refused command had recorded events") from refusal
                game.touched.clear()
                return refusal
            news = running.news()
            assert news or command is not _WAKE, "a deadline passed and nothing happened"
            running.write(self._outbox.batch, news, step.now, actor.member)
        except Exception:
            log.exception("%s froze table %d-%d", type(command).__name__, game.id, number)
            self._freeze(running, number, command, step.now)
            return Refusal("unavailable", "A fault stopped that, and nothing was changed.")
        self._schedule(running, number)
        self._follow(running, command, news, step)
        return None

    def _freeze(self, running: RunningGame, number: int, command: Command, now: int) -> None:
        game = running.game
        running.roll_back()
        if number in running.logs:
            game.part(number).record(Frozen(True))
            if number:
                game.index(game.tables[number])
            news = running.news()
            running.write(self._outbox.batch, news, now, ROOM.member)
            self._follow(running, command, news, Step(ROOM, now, self._entropy, self._terms_of))

    def _terms_of(self, game_id: int) -> Terms | None:
        game = self.games.get(game_id)
        return None if game is None or game.stake.closing else game.terms

    def _follow(
        self, running: RunningGame, command: Command, news: dict[int, list[Event]], step: Step
    ) -> None:
        """All that follows from events besides storing them."""
        game, batch, member = running.game, self._outbox.batch, step.actor.member
        why = command.why if isinstance(command, FloorCommand) else ""
        for number, events in news.items():
            seq = running.seq(number)
            self._schedule(running, number)
            self._outbox.then(self._audience.news(game, number, events, seq, step.now, why))
            if why:
                batch.remarks.append(Remark(game.id, number, seq, member, why))
        if type(command) is not Act:
            self._follow_seats(running, news, step.now)
        for place, (to_game, arrive) in enumerate(step.letters):
            number = max(news)
            letter_id = f"{game.id}-{number}-{running.seq(number)}-{place}"
            letter = Letter(letter_id, to_game, codec.encode_letter(arrive))
            batch.letters_sent.append(letter)
            self._outbox.then(partial(self._deliver, letter))
        for number, asker, ask in step.asks:
            self._outbox.then(partial(self.submit, (game.id, number), Actor(asker), ask))
        if game.stake.closed:
            if GameClosed in map(type, news.get(0, ())):
                batch.games_closed.append((game.id, step.now))
            self.games.pop(game.id, None)
            self._outbox.then(partial(self._drop, running, running.steps))
        if self.observer and news:
            self.observer(game, command, news)

    def _follow_seats(self, running: RunningGame, news: dict[int, list[Event]], now: int) -> None:
        game = running.game
        for member, notice in notices(game, news):
            self._outbox.then(partial(self._audience.notify, member, notice))
        listed: set[int] = set()
        for number, events in news.items():
            for event in events:
                if type(event) is Seated:
                    self._outbox.then(
                        partial(self._note_presence, (game.id, number), event.player.member)
                    )
                elif type(event) is Listed or type(event) is Unlisted:
                    listed.update(game.stake.waiting, [event.member])
        # Those on the list see their place move, though nothing happened at the table they watch.
        watched = {key for member in listed for key in self._audience.watched_by(member)}
        for game_id, number in sorted(watched):
            if game_id == game.id and number not in news:
                self._outbox.then(
                    self._audience.news(game, number, [], running.seq(number), now, "")
                )

    def _drop(self, running: RunningGame, steps: int) -> None:
        if running.steps == steps:
            self._running.pop(running.game.id, None)

    def _deliver(self, letter: Letter) -> None:
        running = self._running.get(letter.game) or self._load(letter.game)
        if self._run(running, 0, ROOM, codec.decode_letter(letter.body)) is None:
            self._outbox.batch.letters_read.append(letter.id)

    # Time.

    def _schedule(self, running: RunningGame, number: int) -> None:
        if number in running.logs:
            self._deadlines.note((running.game.id, number), running.game.part(number).deadline())

    def next_deadline(self) -> int | None:
        return self._deadlines.next()

    def wake(self) -> None:
        now = self._clock()
        for game_id, number in self._deadlines.due(now):
            if running := self._running.get(game_id):
                deadline = running.game.part(number).deadline()
                if deadline is not None and deadline <= now:
                    self._run(running, number, ROOM, _WAKE)
                else:
                    self._schedule(running, number)

    # Viewers.

    def connect(self, viewer: Viewer) -> None:
        self._audience.connect(viewer)

    def disconnect(self, viewer: Viewer) -> None:
        for key in self._audience.disconnect(viewer):
            self._note_presence(key, viewer.member)

    def watch(self, viewer: Viewer, key: TableKey) -> None:
        game = self.games.get(key[0])
        if not self._is_up:
            raise Refusal("unavailable", _NOT_SAVING)
        if game is None or key[1] not in game.tables:
            raise Refusal("not_found", "That table is not open.")
        seq = self._running[game.id].seq(key[1])
        self._outbox.then(self._audience.watch(viewer, game, key[1], seq, self._clock()))
        self._note_presence(key, viewer.member)

    def unwatch(self, viewer: Viewer, key: TableKey) -> None:
        self._audience.unwatch(viewer, key)
        self._note_presence(key, viewer.member)

    def is_watched(self, besides: Container[int]) -> bool:
        """Whether any table has a viewer who is none of these members."""
        return self._audience.is_watched(besides)

    def broadcast(self, key: TableKey, message: wire.Message) -> None:
        self._audience.broadcast(key, message)

    def _note_presence(self, key: TableKey, member: int) -> None:
        game = self.games.get(key[0])
        table = game.tables.get(key[1]) if game else None
        if table and (seat := table.seat_of(member)) is not None:
            connected = key in self._audience.watched_by(member)
            if table.seat(seat).disconnected == connected:
                self.submit(key, Actor(member), Presence(connected))
