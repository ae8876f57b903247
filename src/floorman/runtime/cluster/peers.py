"""The other nodes, as far as this one has heard: their place in their stream, and their viewers."""

from msgspec import Struct

from floorman.games.machine import TableKey
from floorman.runtime.cluster.bulletins import Attendance

SILENCE_MS = 10_000
"""Then a node's viewers count as gone. Those of one that drained have that long to come back."""


class Peer(Struct):
    heard_at: int
    number: int = 0
    """Of its last bulletin."""
    has_heard: int = 0
    """The last of this node's bulletins that it has owned to."""
    watching: dict[int, set[TableKey]] = {}
    attendance_known: bool = True
    has_left: bool = False

    def is_silent(self, now: int) -> bool:
        return now - self.heard_at >= SILENCE_MS

    def note(self, attendance: Attendance) -> list[tuple[int, TableKey]]:
        """Gives each member and table that has changed."""
        after = {member: list[TableKey]() for member in self.watching} if attendance.whole else {}
        changed = []
        for member, tables in (after | attendance.watching).items():
            before = self.watching.pop(member, set())
            if tables:
                self.watching[member] = set(tables)
            changed += [(member, table) for table in sorted(before.symmetric_difference(tables))]
        self.attendance_known |= attendance.whole
        return changed
