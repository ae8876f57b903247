"""For a crowd: what is the same on everyone's tournament page is written once, and sent to all.

Readers take turns to ask for their own page, and each turn takes a bulletin to some of the others.
"""

from collections.abc import Callable

from msgspec import Struct

from floorman.runtime.audience import Viewer
from floorman.runtime.room import Room
from floorman.web.scoreboards import FRESH_MS, LONGEST_WAIT_MS, REFRESH_MS

READERS_FOR_A_TURN = 25


class _Round(Struct):
    unserved: list[Viewer] = []
    html: str = ""
    written_at: int = 0


class Bulletins:
    def __init__(self) -> None:
        self._rounds: dict[int, _Round] = {}

    def next_delivery(
        self, room: Room, number: int, write: Callable[[], str], wait_ms: int, now: int
    ) -> tuple[str, list[Viewer]]:
        """The bulletin, and who gets it on this turn: nobody, while turns come round quickly."""
        count = min(READERS_FOR_A_TURN, wait_ms // REFRESH_MS - 1)
        if count < 1:
            return "", []
        going = self._rounds.setdefault(number, _Round())
        if not 0 <= now - going.written_at < FRESH_MS:
            going.html, going.written_at = write(), now
            self._forget_before(now - LONGEST_WAIT_MS)
        going.unserved = going.unserved or room.page_readers(number)
        readers = going.unserved[-count:]
        del going.unserved[-count:]
        return going.html, readers

    def _forget_before(self, time: int) -> None:
        self._rounds = {n: each for n, each in self._rounds.items() if each.written_at >= time}
