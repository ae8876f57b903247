"""One command on the cash floor, as its handler sees it."""

from typing import Any

from msgspec.structs import replace

from floorman.games.machine import Step
from floorman.games.terms import Terms
from floorman.games.venue.base import VenueGame
from floorman.games.venue.cash.log import Deed, Kind, LogLine
from floorman.games.venue.cash.state import (
    CardRoom,
    Noted,
    Patron,
    PatronSet,
    PlaceInList,
    Sitting,
    Table,
)
from floorman.refusal import Refusal

MINUTE_MS = 60_000


class Turn:
    def __init__(self, game: VenueGame[CardRoom], step: Step, slip: str) -> None:
        self.game, self.room, self.step = game, game.head, step
        self.now, self.by = step.now, step.actor.member
        self._slip = slip

    def terms(self, stake: int) -> Terms:
        if stake not in self.room.lists:
            raise Refusal("stale", "That stake is not on offer.")
        return self.room.stakes[stake]

    def table(self, number: int) -> Table:
        if number not in self.room.in_use:
            raise Refusal("stale", f"Table {number} is not open.")
        return self.room.in_use[number]

    def seated(self, member: int) -> tuple[Patron, Sitting]:
        patron = self.room.patron(member)
        if patron.sitting is None:
            raise Refusal("stale", "They have no seat.")
        return patron, patron.sitting

    def welcome(self, member: int) -> Patron:
        patron = self.room.patron(member)
        if patron.sanction and patron.sanction[0] == "exclusion":
            raise Refusal("forbidden", "They are excluded from this session (FPL-11).")
        self.step.room.bars.check(member, self.game.id, self.now)
        return patron

    def objection(self, member: int, table: int) -> str:
        """To their sitting at that table (FPL-7). Empty if there is none."""
        bars = self.step.room.bars
        if not bars.concern(member):
            return ""
        company = [*self.room.seated_at(table).values(), *self.room.called_to(table)]
        return bars.objection(member, self.game.id, self.now, table, (p.member for p in company))

    def check_may_join(self, member: int, table: int) -> None:
        if objection := self.objection(member, table):
            raise Refusal("forbidden", objection)

    def table_for(self, member: int, stake: int, but: int = 0) -> int | None:
        shut = [table for table in self.room.tables_of(stake) if self.objection(member, table)]
        return self.room.fullest_with_room(stake, but=(but, *shut))

    def change(self, member: int, **fields: Any) -> None:
        self.room.record(PatronSet(replace(self.room.patron(member), **fields)))

    def change_sitting(self, member: int, **fields: Any) -> None:
        self.change(member, sitting=replace(self.seated(member)[1], **fields))

    def unlist(self, stake: int, member: int) -> None:
        if member in self.room.lists[stake]:
            self.room.record(PlaceInList(stake, member, None))

    def note(self, kind: Kind, member: int = 0, *, by_room: bool = False, **facts: Any) -> None:
        by, slip = (0, "") if by_room else (self.by, self._slip)
        entry = self.step.room.next_entry(self.game.id)
        deed = Deed(kind, member, **facts)
        self.room.record(Noted(LogLine(len(self.room.log) + 1, self.now, by, entry, slip, deed)))


def need_reason(why: str) -> None:
    if not why.strip():
        raise Refusal("malformed", "Give the reason. It is recorded with your name.")
