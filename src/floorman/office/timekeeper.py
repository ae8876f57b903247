"""What the office does unattended, second by second."""

import asyncio
import logging

from floorman.office import maintenance
from floorman.office.office import Office
from floorman.office.standing_orders import StandingOrders
from floorman.runtime.live import now_ms

log = logging.getLogger(__name__)

RETRY_SECONDS = 10


async def keep_time(office: Office, orders: StandingOrders) -> None:
    """Runs until it is cancelled."""
    while True:
        try:
            maintenance.keep(office, now_ms())
            await orders.open_due(now_ms())
        except Exception:
            log.exception("The schedule could not be kept, and will be tried again")
            await asyncio.sleep(RETRY_SECONDS)
        await asyncio.sleep(1 - now_ms() % 1000 / 1000)
