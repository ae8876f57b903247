"""Work on the books that goes in small commits, so that the tables never wait long for it."""

import asyncio
import logging

from floorman.office import rakeback
from floorman.office.office import Office
from floorman.runtime.live import now_ms
from floorman.store import day_books

log = logging.getLogger(__name__)

EVERY_SECONDS = 3
_MOST_BATCHES = 5
_BETWEEN_BATCHES_SECONDS = 0.05


async def catch_up(office: Office) -> bool:
    """Bring the day books up to date. False if they are too far behind for a page to wait."""
    zone = office.settings.time_zone
    if not await office.read(day_books.is_behind, zone):
        return True
    for _ in range(_MOST_BATCHES):
        # The time is read once it is this commit's turn, so nothing stored is later.
        if await office.write(lambda connection: day_books.catch_up(connection, zone, now_ms())):
            return True
    return False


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
