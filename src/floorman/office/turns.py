"""One at a time in the whole room, for work that looks at the open games and then opens one."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from zlib import crc32

from sqlalchemy import func, select

from floorman.refusal import Refusal
from floorman.runtime.live import LiveRoom
from floorman.store.database import Database

PATIENCE_SECONDS = 30
_RETRY_SECONDS = 0.02


class Turns:
    def __init__(
        self, name: str, database: Database, live: LiveRoom, refresh: Callable[[], None]
    ) -> None:
        """`refresh` reads again whatever else another node may have changed in its turn."""
        self._try = select(func.pg_try_advisory_xact_lock(crc32(name.encode())))
        self._database = database
        self._live = live
        self._refresh = refresh
        self._here = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._here:
            if not self._live.is_shared:
                yield
                return
            # The lock goes with the transaction, and that is ended if this node dies or freezes.
            with self._database.read() as connection:
                for _ in range(int(PATIENCE_SECONDS / _RETRY_SECONDS)):
                    if connection.scalar(self._try):
                        break
                    await asyncio.sleep(_RETRY_SECONDS)
                else:
                    raise Refusal("unavailable", "Another node is busy. Try again shortly.")
                await self._live.catch_up()
                self._refresh()
                yield
