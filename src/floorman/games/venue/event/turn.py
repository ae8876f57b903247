"""One command at a live event, as its handler sees it."""

from collections.abc import Callable
from random import Random

from floorman.games.machine import Step
from floorman.games.venue.base import VenueGame
from floorman.games.venue.event.state import Desk, Logged
from floorman.venue import reckoning
from floorman.venue.facts import Fact, Line
from floorman.venue.standing import Standing


class Turn:
    def __init__(
        self, game: VenueGame[Desk], standing: Callable[[], Standing], step: Step, slip: str
    ) -> None:
        self.game, self.desk, self.step = game, game.head, step
        self.now, self.by = step.now, step.actor.member
        self._standing, self._slip = standing, slip

    @property
    def standing(self) -> Standing:
        """Ask again after an undo or a new programme, which start it afresh."""
        return self._standing()

    def lot(self) -> Random:
        return Random(self.step.entropy(32))

    def log(self, fact: Fact, *, by_room: bool = False) -> None:
        """Refuses a fact that does not fit, so log before recording anything else."""
        line = self._line(fact, by_room)
        reckoning.take(self.standing, line)
        self.desk.record(Logged(line))

    def log_anyway(self, fact: Fact) -> None:
        """For the room: one that does not fit lapses."""
        line = self._line(fact, by_room=True)
        reckoning.take_or_lapse(self.standing, line)
        self.desk.record(Logged(line))

    def _line(self, fact: Fact, by_room: bool) -> Line:
        by, slip = (0, "") if by_room else (self.by, self._slip)
        entry = self.step.room.next_entry(self.game.id)
        return Line(len(self.desk.log) + 1, self.now, by, entry, slip, fact)
