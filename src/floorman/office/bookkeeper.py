"""Work on the books that goes in small commits, so that the tables never wait long for it."""

import asyncio
import logging

from floorman.office import rakeback
from floorman.office.office import Office
from floorman.runtime.live import now_ms
from floorman.store import day_books

log = logging.getLogger(__name__)

EVERY_SECONDS = 10
_BETWEEN_BATCHES_SECONDS = 0.05


async def catch_up(office: Office) -> bool:
    """Add one batch to the day books, if they are behind. Gives whether that was all."""
    zone = office.settings.time_zone
    if not await office.read(day_books.is_behind, zone):
        return True
    # The time is read once it is this commit's turn, so nothing stored is later.
    return await office.write(lambda connection: day_books.catch_up(connection, zone, now_ms()))


async def keep_books(office: Office) -> None:
    """Runs until it is cancelled. It also finishes rakeback that is long, or was cut short."""
    while True:
        try:
            done = await catch_up(office)
            if await office.read(rakeback.is_being_paid):
                done &= await office.write(rakeback.pay_some, now_ms())
        except Exception:
            log.exception("The books could not be kept up, and will be tried again")
            done = True
        await asyncio.sleep(EVERY_SECONDS if done else _BETWEEN_BATCHES_SECONDS)
