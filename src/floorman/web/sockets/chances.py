"""Winning chances in an all-in: worked out once for each board, by the chances worker."""

import asyncio
from contextlib import suppress

from floorman.office.chances_worker import ChancesWorker
from floorman.refusal import Refusal
from floorman.runtime.room import Room
from floorman.views import wire
from floorman.views.chances import chances
from floorman.views.table import table_key
from floorman.web.sockets.viewer import SocketViewer

Position = tuple[int, list[list[str]], list[list[str] | None]]


class AllIns:
    def __init__(self, room: Room, worker: ChancesWorker) -> None:
        self._room = room
        self._worker = worker
        self._latest: dict[str, tuple[Position, asyncio.Future[wire.Chances | None]]] = {}

    def notice(self, viewer: SocketViewer, update: wire.Update) -> None:
        """Of an update in which the hands are face up."""
        table, hand = update.table, update.table.hand
        if hand is None or hand.over:
            self._latest.pop(table.id, None)
            return
        position = (hand.number, hand.boards, [seat.cards for seat in table.seats if seat])
        known = self._latest.get(table.id)
        if known is None or known[0] != position:
            self._latest[table.id] = position, asyncio.create_task(self._tell(table))
        elif update.fresh and known[1].done() and (found := known[1].result()):
            viewer.send(found)

    async def _tell(self, table: wire.TableView) -> wire.Chances | None:
        found = None
        # If the worker has died, the table goes without, and the next job starts another.
        with suppress(Refusal):
            found = await self._worker.run(chances, table)
        if found:
            self._room.broadcast(table_key(found.table), found)
        return found
