"""Commands and deadlines, and the rule that nothing is told before it is stored.

It does no waiting of its own. Its owner calls `wake` at `next_deadline`, and gives each
`take_batch` to the store, answering with `committed` or `failed`. Games decide ahead meanwhile.
"""

import logging
from collections.abc import Callable, Iterable
from functools import partial

from floorman.games.books import hold_for
from floorman.games.commands import Act, Command, FloorCommand
from floorman.games.events import Frozen
from floorman.games.game import AnyGame
from floorman.games.kinds import EitherGame, blank_game, decide
from floorman.games.machine import (
    ROOM,
    Actor,
    Nudge,
    Open,
    Published,
    Resume,
    Step,
    TableKey,
    Wake,
)
from floorman.games.venue.base import VenueGame
from floorman.journal import Event
from floorman.money.transfers import Book, Transfer, purse_of
from floorman.refusal import Refusal
from floorman.runtime.attendance import Attendance
from floorman.runtime.deadlines import Deadlines
from floorman.runtime.herald import beyond_the_table
from floorman.runtime.outbox import Reply, no_reply
from floorman.runtime.receipts import Receipts, repeated
from floorman.runtime.roster import NOT_SAVING
from floorman.runtime.running import RunningGame
from floorman.seating.bars import Bars
from floorman.seating.rights import Entropy
from floorman.store import codec
from floorman.store.batch import Batch, Letter, Receipt, Remark, Store
from floorman.store.ledger import Posting
from floorman.table.events import Seated
from floorman.views.table import People

log = logging.getLogger(__name__)

Observer = Callable[[EitherGame, Command, dict[int, list[Event]]], None]
Order = tuple[TableKey, Actor, Command, str]
"""With the command's id."""

_WAKE = Wake()


def _lack_of_funds(hold: Transfer) -> Refusal:
    if hold.source.startswith("ticket:"):
        return Refusal("funds", "You have no ticket for a tournament of this price.")
    return Refusal("funds", "Your balance does not cover that.")


class Room(Attendance):
    def __init__(
        self,
        store: Store,
        people: People,
        clock: Callable[[], int],
        entropy: Entropy,
        on_work: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(store, people, clock, on_work)
        self.on_venue_news: Callable[[int], None] = lambda _: None
        """Called with a game's id, once a change to it is durable."""
        self.in_maintenance = False
        self.bars = Bars()
        self.observer: Observer | None = None
        """Shown each command that changed a game, with its events by table."""
        self._entropy = entropy
        self._deadlines = Deadlines()
        self._receipts = Receipts()

    # Starting, and starting again.

    def recover(self) -> None:
        store, now = self._store, self._clock()
        self._receipts = Receipts()
        self._outbox.batch.receipts += self._receipts.recall(store.receipts(since=0), now)
        self._release(store.holds())
        loaded = [running for game in store.open_games() if (running := self._load(game))]
        letters = store.letters()
        for running in loaded:
            self._list(running.game)
        self.is_up = True
        self._audience.start_again()
        for running in loaded:
            self._tell_every_part(running, Resume(running.last_ran_at()))
        for letter in letters:
            self._deliver(letter)

    def _tell_every_part(self, running: RunningGame, command: Command) -> None:
        for number in (0, *sorted(running.game.open_tables)):
            self._run(running, number, ROOM, command)

    def set_maintenance(self, on: bool) -> None:
        """While it is on, no hand starts (FLT-11). It is not stored: set it before `recover`."""
        if on != self.in_maintenance:
            self.in_maintenance = on
            for game_id in filter(self.is_ours, (*self.games, *self.tournaments)):
                self._tell_every_part(self._running[game_id], Nudge())

    def failed(self) -> None:
        """The batch may not be stored. Drop all that was decided, until `recover`."""
        self._drop_every_game()
        self._deadlines = Deadlines()
        self._outbox.abandon(Refusal("unavailable", NOT_SAVING))

    def try_the_store(self) -> None:
        """Have something to commit though no game has: a receipt for nothing, which expires."""
        self._outbox.batch.receipts.append(Receipt(0, ROOM.member, "", self._clock()))

    # Commit, then tell.

    def take_batch(self) -> Batch | None:
        return self._outbox.take()

    def committed(self, held: list[bool]) -> None:
        self._outbox.committed(held)

    def when_durable(self, reply: Reply, refusal: Refusal | None = None) -> None:
        """Reply once all that has been decided so far is stored."""
        if not self.is_up:
            reply(Refusal("unavailable", NOT_SAVING))
        elif reply is not no_reply:
            self._outbox.reply(reply, refusal)

    # Commands.

    def open_game(self, game_id: int, terms: Published, by: int, host: int, reply: Reply) -> None:
        if not self.is_up:
            return self.when_durable(reply)
        game = blank_game(game_id, terms)
        running = self._running[game_id] = RunningGame(game_id, [], self._store.codec, game)
        refusal = self._run(running, 0, Actor(by, floor=True), Open(terms, host))
        if refusal:
            del self._running[game_id]
        else:
            self._list(game)
        return self.when_durable(reply, refusal)

    def submit(
        self,
        key: TableKey,
        actor: Actor,
        command: Command,
        command_id: str = "",
        reply: Reply = no_reply,
    ) -> None:
        game = type(command) is not Act and (self.game(key[0]) or self.venue.get(key[0]))
        hold = game and hold_for(game, actor.member, command)
        if not hold:
            return self.when_durable(reply, self._answer(key, actor, command, command_id))
        # The money is reserved first, and the game hears of the command only afterwards.
        go_on = partial(self._after_hold, hold, (key, actor, command, command_id), reply)
        return self._outbox.hold(hold, self._clock(), go_on, reply)

    def has_done(self, game: int, member: int, command_id: str) -> bool:
        """It knows only of games that have been its own, and runs ahead of the store."""
        return self._receipts.has(game, member, command_id)

    def _after_hold(self, hold: Transfer, order: Order, reply: Reply, held: bool) -> None:
        refusal = self._answer(*order, lacking=None if held else _lack_of_funds(hold))
        if held and refusal:
            self._release([(hold.book, hold.target, hold.amount)])
        self.when_durable(reply, refusal)

    def _release(self, holds: Iterable[tuple[Book, str, int]]) -> None:
        for book, hold, amount in holds:
            back = Transfer(book, hold, purse_of(hold), amount, "hold")
            self._outbox.batch.postings.append(Posting(back, self._clock()))

    def _answer(
        self,
        key: TableKey,
        actor: Actor,
        command: Command,
        command_id: str,
        lacking: Refusal | None = None,
    ) -> Refusal | None:
        if self.has_done(key[0], actor.member, command_id):
            return repeated()
        if not (key[0] in self.tournaments or key[0] in self.games or key[0] in self.venue):
            return Refusal("not_found", "That game is not open.")
        refusal = lacking or self._run(self._running[key[0]], key[1], actor, command)
        if command_id and refusal is None:
            receipt = Receipt(key[0], actor.member, command_id, self._clock())
            self._receipts.add(receipt)
            self._outbox.batch.receipts.append(receipt)
        return refusal

    def _run(
        self, running: RunningGame, number: int, actor: Actor, command: Command
    ) -> Refusal | None:
        game, step = running.game, Step(actor, self._clock(), self._entropy, self)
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
        if number not in news:
            self._schedule(running, number)
        self._follow(running, command, news, step)
        return None

    def _freeze(self, running: RunningGame, number: int, command: Command, now: int) -> None:
        game: AnyGame = running.game
        running.roll_back()
        if number in running.logs:
            game.part(number).record(Frozen(True))
            if number:
                game.index(game.tables[number])
            news = running.news()
            running.write(self._outbox.batch, news, now, ROOM.member)
            self._follow(running, command, news, Step(ROOM, now, self._entropy, self))

    def _follow(
        self, running: RunningGame, command: Command, news: dict[int, list[Event]], step: Step
    ) -> None:
        """All that follows from events besides storing them."""
        game, member = running.game, step.actor.member
        only_a_bet = type(command) is Act and len(news) < 2
        why = command.why if not only_a_bet and isinstance(command, FloorCommand) else ""
        self._tell(running, news, step.now, why, only_a_bet)
        for number, events in news.items():
            self._schedule(running, number)
            if why:
                remark = Remark(game.id, number, running.seq(number), member, why)
                self._outbox.batch.remarks.append(remark)
            for event in () if only_a_bet else events:
                if type(event) is Seated:
                    key = (game.id, number)
                    self._outbox.then(partial(self._note_presence, key, event.player.member))
        for place, (to_game, mail) in enumerate(step.letters):
            number = max(news)
            letter_id = f"{game.id}-{number}-{running.seq(number)}-{place}"
            letter = Letter(letter_id, to_game, codec.encode_letter(mail))
            self._outbox.batch.letters_sent.append(letter)
            self._outbox.then(partial(self._post, letter))
        for number, asker, ask in step.asks:
            self._outbox.then(partial(self.submit, (game.id, number), Actor(asker), ask))
        if self.observer and news and not isinstance(game, VenueGame):
            self.observer(game, command, news)

    def _tell(
        self,
        running: RunningGame,
        news: dict[int, list[Event]],
        now: int,
        why: str,
        only_a_bet: bool,
    ) -> None:
        """What follows on every node, whichever of them decided."""
        game, audience, then = running.game, self._audience, self._outbox.then
        if not isinstance(game, VenueGame):
            for number, events in news.items():
                then(audience.news(game, number, events, running.seq(number), now, why))
            if not only_a_bet:
                for telling in beyond_the_table(audience, running, game, news, now):
                    then(telling)
        elif news:
            then(partial(self.on_venue_news, game.id))
        if game.head.closed:
            self._unlist(game.id)
            then(partial(self._drop, running, running.steps))

    def _drop(self, running: RunningGame, steps: int) -> None:
        if running.steps == steps:
            self._running.pop(running.game.id, None)

    def _post(self, letter: Letter) -> None:
        """It is stored. A room of several nodes leaves it for whichever has the game."""
        self._deliver(letter)

    def _deliver(self, letter: Letter) -> None:
        running = self._running.get(letter.game) or self._load(letter.game)
        assert running is not None, "a letter is sent only to a game that has opened"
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
            if (running := self._running.get(game_id)) and self.is_ours(game_id):
                deadline = running.game.part(number).deadline()
                if deadline is not None and deadline <= now:
                    self._run(running, number, ROOM, _WAKE)
                else:
                    self._schedule(running, number)
