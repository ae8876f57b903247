"""What the office does unattended, second by second."""

import asyncio
import itertools
import logging

from floorman.games.commands import Cancel, CloseGame
from floorman.games.kinds import EitherGame
from floorman.games.machine import ROOM
from floorman.office import announcements, maintenance
from floorman.office.membership import erasure
from floorman.office.office import Office
from floorman.office.recurrence import today_in
from floorman.office.standing_orders import StandingOrders
from floorman.runtime.live import now_ms
from floorman.runtime.room import Room

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
ABANDONED_MS = 24 * 60 * 60_000


async def keep_time(office: Office, orders: StandingOrders) -> None:
    """Runs until it is cancelled."""
    for second in itertools.count():
        try:
            maintenance.keep(office, now_ms())
            announcements.keep(office, now_ms())
            if office.live.lead.is_ours:
                await _lead(office, orders, second)
        except Exception:
            log.exception("The schedule could not be kept, and will be tried again")
            await asyncio.sleep(RETRY_SECONDS)
        await asyncio.sleep(1 - now_ms() % 1000 / 1000)


async def _lead(office: Office, orders: StandingOrders, second: int) -> None:
    if second % 600 == 0:
        end_abandoned(office.live.room, now_ms())
    if second % 3600 == 0:
        room, now = office.settings, now_ms()
        today = today_in(room.time_zone, now)
        await office.write(erasure.finish_due, room.rules.members, today, now)
    await orders.open_due(now_ms())


def end_abandoned(room: Room, now: int) -> None:
    """A home game that its host forgot to end would keep its group from opening the next."""

    def is_abandoned(game: EitherGame) -> bool:
        return bool(game.host) and room.last_changed_at(game.id) <= now - ABANDONED_MS

    for game in list(filter(is_abandoned, room.games.values())):
        room.submit((game.id, 0), ROOM, CloseGame())
    for tournament in list(filter(is_abandoned, room.tournaments.values())):
        if tournament.director.stage == "registering":
            room.submit((tournament.id, 0), ROOM, Cancel(1))
