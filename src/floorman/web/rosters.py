"""The public names of a live event's players, read once for all the phones and TVs that ask."""

import asyncio

from msgspec import Struct

from floorman.games.venue.event.game import LiveEvent
from floorman.office.office import Office
from floorman.office.register.public_names import PublicName, latest_consent, public_names
from floorman.runtime.live import now_ms

FRESH_MS = 60_000
"""How long a changed name may take to show. A changed consent shows at once."""
EVENTS_KEPT = 16
_READ_AT_ONCE = 5000


class _Roster(Struct):
    consent: int
    read_at: int
    names: dict[int, PublicName] = {}


class Rosters:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._rosters: dict[int, _Roster] = {}
        self._reading = asyncio.Lock()

    async def names(self, event: LiveEvent) -> dict[int, PublicName]:
        """It has every player until the caller next awaits."""
        async with self._reading:
            with self._office.database.read() as connection:
                consent, now = latest_consent(connection), now_ms()
            roster = self._rosters.pop(event.id, None)
            if not (roster and roster.consent == consent and 0 <= now - roster.read_at < FRESH_MS):
                roster = _Roster(consent, now)
            self._rosters = dict([*self._rosters.items(), (event.id, roster)][-EVENTS_KEPT:])
            while missing := [*event.director.players.keys() - roster.names.keys()]:
                wanted = missing[:_READ_AT_ONCE]
                read = await self._office.read(public_names, wanted, at_home=bool(event.host))
                roster.names |= {member: read[member] for member in wanted}
            return roster.names
