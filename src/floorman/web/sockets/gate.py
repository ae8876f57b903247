"""Who may open a socket or take a seat, as the room fills. Those in a game always may."""

import asyncio
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from floorman.games.cash.state import CashGame
from floorman.office.members import Member
from floorman.office.office import Office
from floorman.office.open_games import every_game, plays
from floorman.office.rate_limit import RateLimit
from floorman.office.traces import household
from floorman.refusal import Refusal
from floorman.web.sockets.line import Line
from floorman.web.sockets.pulse import Pulse
from floorman.web.sockets.viewer import MAX_SOCKETS_EACH, MAX_WATCHED, Viewers

CAPACITY = 12_000
MAX_SOCKETS_AN_ADDRESS = 3000
"""Above the phones on a festival's Wi-Fi. This computer's own address has no limit."""
TRY_LATER = 1013
FULL = 4503

_FULL = "The room is full just now. Try again in a few minutes."
_HOLD_SECONDS = 2
_SHARE_OF_FILES = 0.8
"""The rest are kept for pages, the database, and players who come back."""


class Gate:
    def __init__(self, office: Office, viewers: Viewers) -> None:
        self.pulse = Pulse()
        self.sockets = 0
        self.watches = RateLimit(
            "tables opened", burst=MAX_SOCKETS_EACH * MAX_WATCHED, every_seconds=0.25
        )
        """By member, who may have many sockets."""
        self._room, self._viewers = office.live.room, viewers
        self._capacity, self._most_sockets = CAPACITY, sys.maxsize
        self._from: Counter[str] = Counter()
        self._member_opens = RateLimit("connections", burst=60, every_seconds=1)
        self._address_opens = RateLimit(
            "connections", burst=MAX_SOCKETS_AN_ADDRESS, every_seconds=0.02
        )
        self._refusals = RateLimit("connections", burst=20, every_seconds=1)
        office.door.check_capacity = self._check_may_join

    def set_capacity(self, people: int | None) -> None:
        self._capacity = people or CAPACITY
        self._most_sockets = int(_allow_open_files() * _SHARE_OF_FILES)

    def objection_to(self, member: Member, address: str) -> int | None:
        """The code with which to close their new socket, if they may not have it."""
        if not _within(self._member_opens, member.id):
            return TRY_LATER
        has_room = self.has_room_at(address) and not self._is_full_for(member)
        return None if has_room or self._belongs(member) else FULL

    def turns_away(self, member: Member) -> bool:
        """Whether they would be refused a seat just now."""
        return (self.pulse.is_behind or self._is_full_for(member)) and not self._belongs(member)

    @property
    def is_full(self) -> bool:
        return len(self._viewers) >= self._capacity or self.pulse.is_behind

    def has_room_at(self, address: str) -> bool:
        """A yes counts against the address's rate of new sockets."""
        home = household(address)
        return self._fits_another(home) and (not home or _within(self._address_opens, home))

    @contextmanager
    def counting(self, address: str) -> Iterator[None]:
        home = household(address)
        self.sockets += 1
        self._from[home] += 1
        try:
            yield
        finally:
            self.sockets -= 1
            self._from[home] -= 1
            if not self._from[home]:
                del self._from[home]

    async def turn_away(self, line: Line, address: str, code: int, reason: str = "") -> None:
        """Whoever keeps knocking waits for the answer, which slows a client in a tight loop."""
        home = household(address)
        if not _within(self._refusals, home) and self._fits_another(home):
            with self.counting(address):
                await asyncio.sleep(_HOLD_SECONDS)
        line.close_timeout = _HOLD_SECONDS
        line.close(code, _FULL if code == FULL else reason)

    def _fits_another(self, home: str) -> bool:
        is_crowded = bool(home) and self._from[home] >= MAX_SOCKETS_AN_ADDRESS
        return self.sockets < self._most_sockets and not is_crowded

    def _is_full_for(self, member: Member) -> bool:
        return member.id not in self._viewers and self.is_full

    def _check_may_join(self, member: Member) -> None:
        if self.turns_away(member):
            raise Refusal("unavailable", _FULL)

    def _belongs(self, member: Member) -> bool:
        return member.staff or any(
            plays(member.id, game)
            or member.id == game.host
            or (isinstance(game, CashGame) and member.id in game.stake.waiting)
            for game in every_game(self._room)
        )


def _within(rate: RateLimit, key: object) -> bool:
    try:
        rate.spend(key)
    except Refusal:
        return False
    return True


def _allow_open_files() -> int:
    """Raises the limit as far as the system lets us: it often starts at 1,024."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    for wanted in hard, 65_536, 10_240:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            break
    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if allowed == resource.RLIM_INFINITY else allowed
