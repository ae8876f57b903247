"""The house on a bad day. It drives the room as `runtime/live.py` does, and everything fails."""

from functools import partial
from random import Random

from floorman.games.commands import Command
from floorman.games.kinds import EitherGame
from floorman.journal import Event
from floorman.refusal import Refusal
from floorman.runtime.audience import Viewer
from floorman.runtime.lapses import is_lapse
from floorman.simulator.agenda import HOUR, MINUTE, SECOND
from floorman.simulator.checks.downtime import Downtime
from floorman.simulator.checks.promises import Promises
from floorman.simulator.faults.line import Line
from floorman.simulator.faults.odds import Odds
from floorman.simulator.house import Errand, House, Screen
from floorman.simulator.premises import Premises
from floorman.store.batch import Batch

# As in the browser's `connection.js`.
PATIENCE_MS, RESEND_FOR_MS = 5 * SECOND, MINUTE

DOWNTIMES_MS = (SECOND, 5 * SECOND, 20 * SECOND, 45 * SECOND, 5 * MINUTE, 2 * HOUR)
JUMPS_MS = (SECOND, 8 * SECOND, MINUTE, 20 * MINUTE, HOUR, 25 * HOUR)
AT_A_BAD_MOMENT = 8
"""How many times as likely a commit is to go wrong if it follows a restart or moves money."""
OUTAGE_MS = 15 * SECOND
"""A room that misses this much of its clock must have noticed."""


class FaultyHouse(House):
    def __init__(self, premises: Premises, players: int, random: Random, game: str) -> None:
        super().__init__(premises, players, random, game)
        self.odds = Odds(random)
        self._promises = Promises(self.inspector.report, premises.store, self.agenda)
        self._downtime = Downtime(self.inspector.report, self.agenda)
        self._taken_at = 0
        self._just_recovered = False
        self.agenda.slack_ms = OUTAGE_MS

    def _observe(self, game: EitherGame, command: Command, news: dict[int, list[Event]]) -> None:
        super()._observe(game, command, news)
        self._downtime.after_command(game, command, news)

    def close(self) -> None:
        self._promises.compare_with_store()
        super().close()

    # The disk and the clock.

    def start_commit(self) -> None:
        """Deadlines wait while a commit is out, so those that are due go before the next."""
        deadline = self.room.next_deadline()
        is_over = not (self.room.games or self.room.tournaments)
        if deadline is None or deadline > self.agenda.now or is_over:
            super().start_commit()

    def _commit_ms(self) -> float:
        self._taken_at = self.agenda.now
        if self.odds.strikes("stalled commit"):
            self._excuse_deadlines()
            return self.random.uniform(OUTAGE_MS, 3 * MINUTE)
        if self.odds.strikes("slow commit"):
            return self.random.uniform(2 * SECOND, 6 * SECOND)
        return super()._commit_ms()

    def _end_commit(self, batch: Batch) -> None:
        if batch is not self._batch:
            return None
        is_bad_moment = self._just_recovered or _is_delicate(batch)
        self._just_recovered = False
        strikes = partial(self.odds.strikes, times_as_likely=AT_A_BAD_MOMENT * is_bad_moment or 1)
        if strikes("crash before a commit"):
            return self._crash()
        if strikes("failed commit"):
            return self._reload()
        held = self._store(batch)
        if strikes("crash after a commit"):
            return self._crash()
        if strikes("failed commit that landed"):
            return self._reload()
        if strikes("clock jump forward"):
            self._jump(1)
        elif strikes("clock jump back"):
            self._jump(-1)
        self.room.committed(held)
        if strikes("crash after telling"):
            return self._crash()
        if is_lapse(self._taken_at, self.agenda.now):
            return self._reload()
        if abs(self.agenda.now - self._taken_at) >= OUTAGE_MS:
            self._come_back()
        self.agenda.slack_ms = OUTAGE_MS
        return None

    def _store(self, batch: Batch) -> list[bool]:
        held = super()._store(batch)
        self._promises.stored(batch)
        return held

    def _jump(self, sign: int) -> None:
        self._excuse_deadlines()
        self.agenda.set_clock_by(sign * self.random.choice(JUMPS_MS))

    def _excuse_deadlines(self) -> None:
        self.agenda.slack_ms = 1000 * HOUR

    # Going down, and coming back.

    def restart(self) -> None:
        """Those that the floor and the circuit time for the worst moments."""
        landed = self._batch is not None and self.random.random() < 0.5
        if self._batch is not None and landed:
            self._store(self._batch)
        self.odds.injected["crash after a commit" if landed else "crash before a commit"] += 1
        self._crash()

    def _crash(self) -> None:
        """The old room says nothing more, and nothing of it is kept."""
        self._go_down()
        for errand in self._errands.values():
            errand.sent = 0
        self._errands.clear()
        self.room = self._new_room()
        self._recover_after(self.random.choice(DOWNTIMES_MS))
        self.on_sockets_lost()

    def _reload(self) -> None:
        self._go_down()
        self.room.failed()
        self._recover_after(self.random.choice(DOWNTIMES_MS[:3]))

    def _go_down(self) -> None:
        self._batch = None
        self._promises.compare_with_store()
        self.inspector.go_back_to_store()
        self._downtime.began()
        self._excuse_deadlines()

    def _recover_after(self, down_ms: int) -> None:
        self.agenda.skip(down_ms)
        self.room.recover()
        self._just_recovered = True
        self._come_back()
        self.agenda.slack_ms = OUTAGE_MS

    def _come_back(self) -> None:
        self._downtime.ended([*self.room.games.values(), *self.room.tournaments.values()])

    # The network.

    def line_to(self, screen: Screen) -> Viewer:
        return Line(screen, self.agenda, self.random, self.odds, self._promises)

    def _post(self, errand: Errand) -> None:
        """Send it, and again with the same id until an answer is heard or it is given up."""
        if errand.heard or self._is_given_up(errand):
            return
        after, strikes = self.agenda.after, self.odds.strikes
        after(PATIENCE_MS, partial(self._post, errand))
        if strikes("lost command"):
            return
        if strikes("late command"):
            after(self.random.random() * 20 * SECOND, partial(self._arrive, errand))
            return
        self._submit(errand)
        if strikes("repeated command"):
            after(self.random.choice((0, 50, 5000, 40_000)), partial(self._arrive, errand))

    def _arrive(self, errand: Errand) -> None:
        if not self._is_given_up(errand):
            self._submit(errand)

    def _is_given_up(self, errand: Errand) -> bool:
        return self.agenda.elapsed > errand.first_sent + RESEND_FOR_MS

    def _reply(self, errand: Errand, refusal: Refusal | None) -> None:
        if refusal is None or refusal.code == "repeated":
            self._promises.acknowledged(errand.key[0], errand.actor.member, errand.id)
        elif refusal.code == "unavailable":
            return
        hear, strikes = partial(self._hear, errand, refusal), self.odds.strikes
        if strikes("late answer"):
            self.agenda.after(self.random.random() * 20 * SECOND, hear)
        elif not strikes("lost answer"):
            hear()
            if strikes("repeated answer"):
                hear()

    def _hear(self, errand: Errand, refusal: Refusal | None) -> None:
        if not errand.heard:
            errand.heard = True
            if refusal and errand.on_refusal:
                errand.on_refusal(refusal)


def _is_delicate(batch: Batch) -> bool:
    return bool(batch.holds or batch.letters_sent or batch.letters_read or batch.games_closed)
