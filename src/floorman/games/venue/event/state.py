# ruff: noqa: RUF012 - msgspec copies an empty default
"""A live tournament's stored state, and the two events that change it."""

from msgspec.structs import replace

from floorman.games.venue.base import VenueHead
from floorman.journal import Event
from floorman.venue import facts
from floorman.venue.facts import Line
from floorman.venue.programme import Programme

_LOOK_BACK = (facts.Undone, facts.Replanned, facts.PrizesEdited)


class Desk(VenueHead, kw_only=True):
    first: Programme | None = None
    lot: bytes = b""
    """Seeds the proposed seats."""
    log: list[Line] = []
    revision: int = 0
    """Goes up with each step that changes the meaning of earlier ones."""


class EventOpened(Event, frozen=True, tag="event"):
    programme: Programme
    lot: bytes

    def apply(self, desk: Desk) -> None:
        desk.first, desk.lot, desk.book = self.programme, self.lot, self.programme.plan.book


class Logged(Event, frozen=True, tag="logged"):
    line: Line

    def apply(self, desk: Desk) -> None:
        fact, log = self.line.fact, desk.log
        log.append(self.line)
        desk.revision += isinstance(fact, _LOOK_BACK)
        if isinstance(fact, facts.Undone):
            log[fact.step - 1] = replace(log[fact.step - 1], undone=not fact.restored)
