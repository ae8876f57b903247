"""Whether the event loop keeps up with its work."""

import asyncio
from collections import deque
from collections.abc import Callable
from statistics import median_low

BEAT_SECONDS = 0.5
BEATS = 20
BEHIND_SECONDS = 0.25


class Pulse:
    def __init__(self) -> None:
        self._lateness = deque([0.0] * BEATS, maxlen=BEATS)
        self.on_beat: Callable[[float], None] = lambda _late_seconds: None

    @property
    def lag_seconds(self) -> float:
        """The median of late, so that one long pause counts for nothing."""
        return median_low(self._lateness)

    @property
    def is_behind(self) -> bool:
        return self.lag_seconds > BEHIND_SECONDS

    def note(self, late_seconds: float) -> None:
        self._lateness.append(late_seconds)
        self.on_beat(max(0, late_seconds))

    async def keep_taking(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + BEAT_SECONDS
            await asyncio.sleep(BEAT_SECONDS)
            self.note(loop.time() - due)
