"""One socket as the room sees it. The room never waits for it, however slow it is."""

import asyncio
from collections import deque
from collections.abc import Callable

import msgspec

from floorman.games.machine import TableKey
from floorman.office.members import Member
from floorman.refusal import Refusal
from floorman.runtime.room import Room
from floorman.views import wire
from floorman.views.frames import Frame

MAX_QUEUED = 512
MAX_WATCHED = 24
MAX_SOCKETS_EACH = 16

SIGNED_OUT = 4401
TOO_MANY_SOCKETS = 4429


class SocketViewer:
    def __init__(
        self,
        room: Room,
        member: Member,
        session: str,
        on_update: Callable[["SocketViewer", wire.Update], None],
    ) -> None:
        self.member = member.id
        self.floor = member.may("floor")
        self.session = session
        self.watching: set[TableKey] = set()
        self.close_code = 0
        self._room = room
        self._on_update = on_update
        self._queue: deque[str] = deque()
        self._stirred = asyncio.Event()
        self._overflowed = False

    def send(self, message: wire.Message) -> None:
        self._put(msgspec.json.encode(message).decode())

    def update(self, frame: Frame, you: wire.You | None) -> None:
        self._put(frame.text(you))
        self._on_update(self, frame.update)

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
        self.floor = member.may("floor")
        self._resync()

    def close(self, code: int) -> None:
        self.close_code = code
        self._stirred.set()

    async def next_text(self) -> str | None:
        """None once it is closed."""
        while not (self._queue or self.close_code):
            self._stirred.clear()
            await self._stirred.wait()
        return None if self.close_code else self._queue.popleft()

    def _put(self, text: str) -> None:
        if self._overflowed:
            return
        if len(self._queue) < MAX_QUEUED:
            self._queue.append(text)
            self._stirred.set()
            return
        self._queue.clear()
        self._overflowed = True
        # The room may be going through its viewers just now.
        asyncio.get_running_loop().call_soon(self._resync)

    def _resync(self) -> None:
        for table in list(self.watching):
            self.unwatch(table)
        self._overflowed = False
        self.send(wire.Resync())


class Viewers:
    """The open sockets, by member."""

    def __init__(self) -> None:
        self._of: dict[int, list[SocketViewer]] = {}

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

    def of(self, member: int) -> list[SocketViewer]:
        return list(self._of.get(member, ()))

    def sign_out(self, member: int, session: str) -> None:
        for viewer in self._of.get(member, ()):
            if viewer.session == session:
                viewer.close(SIGNED_OUT)
