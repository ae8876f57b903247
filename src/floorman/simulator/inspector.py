"""Shows every command to the checks, and keeps what they find.

What a game decides may be lost in a restart, so checks that remember hear of it only once stored.
"""

import hashlib
from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random

from msgspec import msgpack

from floorman.games.cash.state import CashGame, CashTable
from floorman.games.commands import Act, Command, Show
from floorman.games.events import Frozen
from floorman.games.kinds import EitherGame
from floorman.games.machine import TableKey
from floorman.hand.events import Shown
from floorman.journal import Event
from floorman.runtime.running import RunningGame
from floorman.simulator.agenda import Agenda
from floorman.simulator.checks import progress
from floorman.simulator.checks.blinds import Present
from floorman.simulator.checks.books import Books
from floorman.simulator.checks.likeness import differences, likeness
from floorman.simulator.checks.seating import FOLLOWED, Seating
from floorman.simulator.checks.sight import SampledHand, Sight
from floorman.simulator.premises import Premises
from floorman.store.batch import Batch
from floorman.table.events import ButtonDrawn, HandStarted
from floorman.table.state import Table

HANDS_WATCHED_FOR_SIGHT = 0.03
BATCHES_REBUILT = 0.004
SAMPLED_IN_FULL_UP_TO = 300
"""Players. A larger room has smaller shares of its hands and batches sampled."""

_encode = msgpack.Encoder(enc_hook=lambda secret: secret.seed).encode


class Inspector:
    def __init__(self, premises: Premises, agenda: Agenda, random: Random, players: int) -> None:
        self.violations: list[str] = []
        self.hands = 0
        """Dealt so far, stored or not."""
        self.tally: Counter[str] = Counter()
        """The rarer things that the players and the floor did."""
        self.in_maintenance = False
        self.books = Books(self.report, premises.balances())
        self.sight = Sight(self.report)
        self._seating = Seating(self.report)
        self._premises = premises
        self._agenda = agenda
        self._random = random
        self._sampling = min(1.0, SAMPLED_IN_FULL_UP_TO / players)
        self._digest = hashlib.sha256()
        self._stored_hands = self._stored_hands_with_batch = 0
        self._before_deal: dict[TableKey, Present] = {}
        self._once_stored: list[Callable[[], None]] = []
        self._in_batch: list[Callable[[], None]] = []
        self._rebuilding: tuple[int, dict[str, str]] | None = None

    def report(self, fault: str) -> None:
        self.violations.append(f"At {self._agenda.elapsed / 1000:.3f} s: {fault}.")

    def digest(self) -> str:
        return self._digest.hexdigest()

    def once_stored(self, job: Callable[[], None]) -> None:
        self._once_stored.append(job)

    def note_in_digest(self, game: int, news: dict[int, list[Event]]) -> None:
        self._digest.update(_encode((game, self._agenda.now, news)))

    def after_command(self, game: CashGame, command: Command, news: dict[int, list[Event]]) -> None:
        self.note_in_digest(game.id, news)
        self.books.after_command(game, news)
        moved, is_act = False, type(command) is Act
        for number, events in news.items():
            kinds = set(map(type, events))
            moved = moved or not kinds.isdisjoint(FOLLOWED)
            if Frozen in kinds:
                self.report(f"{type(command).__name__} froze table {game.id}-{number}")
            if number:
                self._look_at_table(game, game.tables[number], command, events, kinds)
        if moved:
            present = {no: self._present(game, no, news[no]) for no in news if no}
            self.once_stored(partial(self._seating.follow, game.id, game.terms, news, present))
        if game.stake.waiting and not is_act:
            for fault in progress.list_faults(game):
                self.report(f"game {game.id} {fault}")

    def _look_at_table(
        self,
        game: CashGame,
        table: CashTable,
        command: Command,
        events: list[Event],
        kinds: set[type[Event]],
    ) -> None:
        name, deal = f"{game.id}-{table.number}", table.deal
        if type(command) is not Act:
            for fault in progress.table_faults(table, self.in_maintenance):
                self.report(f"table {name} {fault}")
        if deal is None:
            self._before_deal[game.id, table.number] = _present_at(table)
            if not table.open:
                del self._before_deal[game.id, table.number]
        elif (
            not (clock := table.clock)
            or clock.kind == "deal"
            or clock.ends_at < self._agenda.now - self._agenda.slack_ms
        ):
            self.report(f"table {name} is stuck: it has a hand, and no clock is running")
        self.look_at_cards(game.id, table, command, events, kinds)

    def look_at_cards(
        self,
        game: int,
        table: Table,
        command: Command,
        events: list[Event],
        kinds: set[type[Event]],
    ) -> None:
        if not (self.sight.sampled or HandStarted in kinds or Shown in kinds):
            return
        name, deal = f"{game}-{table.number}", table.deal
        if deal and HandStarted in kinds:
            self.hands += 1
            sampled = self._random.random() < HANDS_WATCHED_FOR_SIGHT * self._sampling
            if sampled and ButtonDrawn not in kinds:
                self.sight.sampled[name] = SampledHand(table.hands)
        if deal and Shown in kinds and type(command) is not Show:
            hand = deal.hand
            shown = {event.player for event in events if type(event) is Shown}
            if hand.to_act is not None or len(hand.live) < 2 or not shown.issubset(hand.live):
                self.report(f"table {name} turned up cards that nobody had a right to see")
        if watched := self.sight.sampled.get(name):
            holes = (
                dict(zip(deal.members, map(tuple, deal.hand.holes), strict=True)) if deal else {}
            )
            self.once_stored(partial(self.sight.stored, name, watched, events, holes))

    def _present(self, game: CashGame, number: int, events: list[Event]) -> Present:
        if HandStarted in map(type, events):
            return self._before_deal.pop((game.id, number))
        return _present_at(game.tables[number])

    def batch_taken(self, find: Callable[[int], EitherGame | None], batch: Batch) -> None:
        """The games are now just as they will be stored."""
        self.books.batch_taken()
        self._in_batch, self._once_stored = self._once_stored, []
        self._stored_hands_with_batch = self.hands
        self._rebuilding = None
        sampled = batch.entries and self._random.random() < BATCHES_REBUILT * self._sampling
        if sampled and (game := find(batch.entries[0].game)):
            self._rebuilding = (game.id, likeness(game))

    def batch_stored(self, batch: Batch, held: list[bool]) -> None:
        self.books.batch_stored(batch, held)
        self._stored_hands = self._stored_hands_with_batch
        for job in self._in_batch:
            job()
        if self._rebuilding:
            (game, live), store = self._rebuilding, self._premises.store
            rebuilt = RunningGame(game, store.load(game), store.codec).game
            self.tally["rebuilt"] += 1
            if different := differences(live, likeness(rebuilt)):
                self.report(f"game {game} is not the same when rebuilt: {different}")

    def go_back_to_store(self) -> None:
        self.books.go_back_to_store(self._premises.balances())
        self.hands = self._stored_hands
        self._once_stored = []
        self.sight.sampled.clear()


def _present_at(table: CashTable) -> Present:
    seated = [seat for seat in table.seats if seat]
    return Present(
        frozenset([seat.member for seat in seated if progress.wants_cards(seat)]),
        {seat.member: seat.fine_to_pot for seat in seated if seat.fine_to_pot},
    )
