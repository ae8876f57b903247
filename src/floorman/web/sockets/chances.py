"""Winning chances in an all-in: worked out once for each board, away from the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from floorman.runtime.room import Room
from floorman.views import wire
from floorman.views.chances import chances
from floorman.views.table import table_key
from floorman.web.sockets.viewer import SocketViewer

Position = tuple[int, list[list[str]], list[list[str] | None]]


class AllIns:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._thread = ThreadPoolExecutor(1, "chances")
        self._latest: dict[str, tuple[Position, asyncio.Future[wire.Chances | None]]] = {}

    def notice(self, viewer: SocketViewer, update: wire.Update) -> None:
        table, hand = update.table, update.table.hand
        if hand is None or hand.over or not hand.all_in:
            self._latest.pop(table.id, None)
            return
        position = (hand.number, hand.boards, [seat.cards for seat in table.seats if seat])
        known = self._latest.get(table.id)
        if known is None or known[0] != position:
            working = asyncio.get_running_loop().run_in_executor(self._thread, chances, table)
            working.add_done_callback(self._tell)
            self._latest[table.id] = position, working
        elif update.fresh and known[1].done() and (found := known[1].result()):
            viewer.send(found)

    def _tell(self, working: asyncio.Future[wire.Chances | None]) -> None:
        if found := working.result():
            self._room.broadcast(table_key(found.table), found)
