"""One simulation, from an empty room to closing time."""

import gc
import logging
import traceback
from collections.abc import Callable
from random import Random
from typing import Literal

from msgspec import Struct

from floorman.games.commands import Pause
from floorman.games.machine import Actor
from floorman.rules.settings import HouseRules
from floorman.simulator.agenda import HOUR, MINUTE, SECOND
from floorman.simulator.checks import progress
from floorman.simulator.faults.house import FaultyHouse
from floorman.simulator.floor import Floor
from floorman.simulator.house import House
from floorman.simulator.menu import PLAIN
from floorman.simulator.patron import Patron
from floorman.simulator.premises import Premises
from floorman.simulator.tournaments.circuit import Circuit
from floorman.tournament.plan import Plan

Kind = Literal["cash", "tournament", "mixed"]

USUAL_PLAYERS = 66
AT_TWO_SCREENS = 0.08
RESTARTS_A_MINUTE = 0.04
LONGEST_LULL_MS = 24 * HOUR
LEAST_OBJECTS, OBJECTS_FOR_A_PLAYER = 4000, 20
"""Between garbage collections: one commit of a large room holds far more than the usual 700."""

_ROOM_LOG = logging.getLogger("floorman.runtime")


class Outcome(Struct, omit_defaults=True):
    hands: int
    violations: list[str]
    digest: str
    faults: dict[str, int] = {}
    """How many of each kind were injected."""


class _Complaints(logging.Handler):
    """The room outlives an exception by logging it. Here that is a violation."""

    def __init__(self, report: Callable[[str], None]) -> None:
        super().__init__(logging.ERROR)
        self._report = report

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        self._report(record.getMessage() + (f": {_describe(error)}" if error else ""))


def _describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    return f"{error!r} in " + " > ".join(f"{frame.name}:{frame.lineno}" for frame in frames)


class Simulation:
    def __init__(
        self,
        premises: Premises,
        seed: int,
        hands: int,
        players: int = USUAL_PLAYERS,
        rules: HouseRules | None = None,
        kind: Kind = "cash",
        plan: Plan | None = None,
        game: str = PLAIN,
        faults: bool = False,
    ) -> None:
        """Given a `plan`, every tournament follows it, and nothing upsets them."""
        # As text, because `Random` drops a number's sign.
        random = Random(str(seed))
        self.house = house = (FaultyHouse if faults else House)(premises, players, random, game)
        house.on_sockets_lost = self._lose_sockets
        self._hands = hands
        self._rules = rules
        self._plays_cash = kind != "tournament"
        self._circuit = None if kind == "cash" else Circuit(house, rules, plan)
        cash_players = house.members if self._plays_cash else []
        self._patrons = [Patron(house, member, rules is None) for member in cash_players]
        for first in self._patrons.copy():
            if house.random.random() < AT_TWO_SCREENS:
                second = Patron(house, first.member, rules is None)
                first.other_screen, second.other_screen = second, first
                self._patrons.append(second)
        self._last_deal = (0, house.agenda.elapsed)

    def run(self, on_progress: Callable[[int], None] = lambda hands: None) -> Outcome:
        """It stops at the first violation, since all that follows from one would be noise."""
        house, inspector = self.house, self.house.inspector
        complaints = _Complaints(inspector.report)
        _ROOM_LOG.addHandler(complaints)
        thresholds = gc.get_threshold()
        gc.set_threshold(max(LEAST_OBJECTS, OBJECTS_FOR_A_PLAYER * len(house.members)))
        try:
            self._patrol(on_progress)
            self._play(Floor(house, self._rules) if self._plays_cash else None)
            if not inspector.violations:
                house.close()
        except OSError:
            raise
        except Exception as error:
            inspector.report(f"the room broke down: {_describe(error)}")
        finally:
            _ROOM_LOG.removeHandler(complaints)
            gc.set_threshold(*thresholds)
        injected = house.odds.injected if isinstance(house, FaultyHouse) else {}
        return Outcome(inspector.hands, inspector.violations, inspector.digest(), injected)

    def _play(self, floor: Floor | None) -> None:
        house, agenda, inspector = self.house, self.house.agenda, self.house.inspector
        circuit, commits_block = self._circuit, isinstance(house, FaultyHouse)
        while not inspector.violations:
            house.start_commit()
            if inspector.hands >= self._hands:
                if circuit:
                    circuit.closing_time = True
                if not circuit or circuit.is_over:
                    if floor:
                        floor.closing_time = True
                    if not (house.room.games or house.is_storing):
                        return
            elif floor:
                # A crash may have taken the last hands back.
                floor.closing_time = False
            deadline = house.room.next_deadline()
            if (
                deadline is None
                or deadline > agenda.next_due()
                or (commits_block and house.is_storing)
            ):
                agenda.do_next()
                continue
            agenda.now = max(agenda.now, deadline)
            if not circuit and self._hands - inspector.hands < len(self._patrons):
                self._hold_spare_deals()
            house.room.wake()

    def _hold_spare_deals(self) -> None:
        """Pause the tables that would take the count past the hands that were asked for."""
        house = self.house
        dealing = [
            (game.id, number)
            for game in house.room.games.values()
            for number, table in game.tables.items()
            if table.clock and table.clock.kind == "deal"
            if table.clock.ends_at <= house.agenda.now
        ]
        for key in dealing[max(0, self._hands - house.inspector.hands) :]:
            house.room.submit(key, Actor(house.staff, floor=True), Pause(True))

    def _patrol(self, on_progress: Callable[[int], None]) -> None:
        house, inspector, now = self.house, self.house.inspector, self.house.agenda.elapsed
        house.agenda.after(MINUTE, lambda: self._patrol(on_progress))
        on_progress(inspector.hands)
        for game in house.room.games.values():
            for fault in progress.overdue(game, house.agenda.now - house.agenda.slack_ms):
                inspector.report(fault)
        if inspector.hands != self._last_deal[0]:
            self._last_deal = (inspector.hands, now)
        elif now > self._last_deal[1] + LONGEST_LULL_MS:
            inspector.report("the room is stuck: it has neither dealt nor closed for a whole day")
        restarts = inspector.hands < self._hands and house.random.random() < RESTARTS_A_MINUTE
        if restarts and self._plays_cash:
            house.restart()

    def _lose_sockets(self) -> None:
        for patron in self._patrons:
            patron.come_back_within(15 * SECOND)
        if self._circuit:
            self._circuit.lose_sockets()
