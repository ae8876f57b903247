"""One socket as the room sees it."""

from collections.abc import Callable

import msgspec

from floorman.games.machine import TableKey
from floorman.office.members import Member
from floorman.refusal import Refusal
from floorman.runtime.room import Room
from floorman.views import wire
from floorman.views.frames import Frame, ending_for
from floorman.web.sockets.line import Line
from floorman.web.sockets.slow_lane import SlowLane

MAX_WATCHED = 24
MAX_SOCKETS_EACH = 16

SIGNED_OUT = 4401
RESTORED = 4409
TOO_MANY_SOCKETS = 4429

_encode = msgspec.json.Encoder().encode


class SocketViewer:
    __slots__ = (
        "_ending",
        "_held",
        "_line",
        "_on_all_in",
        "_outlet",
        "_room",
        "_slow_lane",
        "_you",
        "close_code",
        "floor",
        "member",
        "role",
        "session",
        "watching",
    )

    def __init__(
        self,
        line: Line,
        slow_lane: SlowLane,
        room: Room,
        member: Member,
        session: str,
        on_all_in: Callable[["SocketViewer", wire.Update], None],
    ) -> None:
        self.member = member.id
        self.role, self.floor = member.role, member.may("floor")
        self.session = session
        self.watching: set[TableKey] = set()
        self.close_code = 0
        self._room = room
        self._on_all_in = on_all_in
        self._line, self._outlet, self._slow_lane = line, line.outlet, slow_lane
        self._held: list[tuple[Frame, wire.You | None]] | None = None
        """What they see as a spectator. It waits its turn, or for whatever is sent after it."""
        self._you: wire.You | None = None
        self._ending = ending_for(None)
        """`_you` encoded. Most updates bring the very same object, and so reuse this."""

    def send(self, message: wire.Message) -> None:
        if self._held:
            self._send_held()
        self._outlet.write(_encode(message))

    def update(self, frame: Frame, you: wire.You | None) -> None:
        if you is None or you.seat is None:
            if not self._held:
                self._held = []
                self._slow_lane.queue(self._send_held)
            self._held.append((frame, you))
        else:
            if self._held:
                self._send_held()
            self._write(frame, you)
        if (hand := frame.update.table.hand) and hand.all_in:
            self._on_all_in(self, frame.update)

    def _write(self, frame: Frame, you: wire.You | None) -> None:
        if you is not self._you:
            self._you, self._ending = you, ending_for(you)
        self._outlet.write(frame.public(), self._ending)

    def _send_held(self) -> None:
        held, self._held = self._held, None
        for frame, you in held or ():
            self._write(frame, you)

    def watch(self, table: TableKey) -> None:
        if table not in self.watching and len(self.watching) >= MAX_WATCHED:
            raise Refusal("too_large", f"One window shows at most {MAX_WATCHED} tables.")
        self._room.watch(self, table)
        self.watching.add(table)

    def unwatch(self, table: TableKey) -> None:
        if table in self.watching:
            self.watching.remove(table)
            self._room.unwatch(self, table)

    def change_powers(self, member: Member) -> None:
        """The client watches its tables afresh, and each is checked again."""
        self.role, self.floor = member.role, member.may("floor")
        for table in list(self.watching):
            self.unwatch(table)
        self.send(wire.Resync())

    def close(self, code: int) -> None:
        self.close_code = code
        self._line.close(code)


class Viewers:
    """The open sockets, by member."""

    def __init__(self) -> None:
        self._of: dict[int, list[SocketViewer]] = {}

    def __len__(self) -> int:
        """People, not sockets."""
        return len(self._of)

    def __contains__(self, member: int) -> bool:
        return member in self._of

    def add(self, viewer: SocketViewer) -> None:
        own = self._of.setdefault(viewer.member, [])
        own.append(viewer)
        for oldest in own[:-MAX_SOCKETS_EACH]:
            oldest.close(TOO_MANY_SOCKETS)

    def remove(self, viewer: SocketViewer) -> None:
        self._of[viewer.member].remove(viewer)
        if not self._of[viewer.member]:
            del self._of[viewer.member]

    def count(self) -> int:
        return sum(map(len, list(self._of.values())))

    def all(self) -> list[SocketViewer]:
        return [viewer for own in self._of.values() for viewer in own]

    def of(self, member: int) -> list[SocketViewer]:
        return list(self._of.get(member, ()))

    def sign_out(self, member: int, session: str) -> None:
        for viewer in self._of.get(member, ()):
            if viewer.session == session:
                viewer.close(SIGNED_OUT)
