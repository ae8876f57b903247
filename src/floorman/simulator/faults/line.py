"""From the room to one screen. Like a socket, it keeps the order, and a loss ends it."""

from collections import deque
from functools import partial
from random import Random

from floorman.simulator.agenda import SECOND, Agenda, Job
from floorman.simulator.checks.promises import Promises
from floorman.simulator.faults.odds import Odds
from floorman.simulator.house import Screen
from floorman.views import wire
from floorman.views.frames import Frame

LONGEST_BACKOFF_MS = 8 * SECOND


class Line:
    def __init__(
        self, screen: Screen, agenda: Agenda, random: Random, odds: Odds, promises: Promises
    ) -> None:
        self.member, self.floor = screen.member, screen.floor
        self._screen = screen
        self._agenda = agenda
        self._random = random
        self._odds = odds
        self._promises = promises
        self._held_up: deque[Job] = deque()

    def send(self, message: wire.Message) -> None:
        self._carry(partial(self._screen.send, message))

    def update(self, frame: Frame, you: wire.You | None) -> None:
        self._promises.told(self.member, frame.update)
        self._carry(partial(self._show, frame, you))

    def _show(self, frame: Frame, you: wire.You | None) -> None:
        if self._screen.shows(frame.update.table.id):
            self._screen.update(frame, you)

    def _carry(self, arrive: Job) -> None:
        if self._held_up:
            self._held_up.append(arrive)
        elif self._odds.strikes("lost update"):
            self._hold_up(arrive, 5 * SECOND, self._break)
        elif self._odds.strikes("late update"):
            self._hold_up(arrive, 15 * SECOND, self._catch_up)
        else:
            arrive()
            if self._odds.strikes("repeated update"):
                arrive()

    def _hold_up(self, arrive: Job, longest_ms: int, then: Job) -> None:
        self._held_up.append(arrive)
        self._agenda.after(self._random.random() * longest_ms, then)

    def _catch_up(self) -> None:
        while self._held_up:
            self._held_up.popleft()()

    def _break(self) -> None:
        self._held_up.clear()
        self._screen.lose_line(self._random.randint(1, LONGEST_BACKOFF_MS))
