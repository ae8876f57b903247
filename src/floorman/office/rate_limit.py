"""How often something may be done: a burst at once, then a steady rate."""

import math
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from floorman.refusal import Refusal

_MOST_KEYS = 50_000


class RateLimit:
    def __init__(
        self,
        what: str,
        *,
        burst: int,
        every_seconds: float,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._what = what
        self._burst = burst
        self._every_seconds = every_seconds
        self._clock = clock
        self._rested_at: dict[Hashable, float] = {}

    def spend(self, key: Hashable = None) -> None:
        now = self._clock()
        owed_seconds = max(0, self._rested_at.get(key, now) - now)
        wait_seconds = owed_seconds - (self._burst - 1) * self._every_seconds
        if wait_seconds > 0:
            wait = "a moment" if wait_seconds <= 1 else f"{math.ceil(wait_seconds)} seconds"
            raise Refusal("too_fast", f"Too many {self._what}. Try again in {wait}.")
        # Keys stay in order of use, so the one to forget is the first.
        self._rested_at.pop(key, None)
        self._rested_at[key] = now + owed_seconds + self._every_seconds
        if len(self._rested_at) > _MOST_KEYS:
            del self._rested_at[next(iter(self._rested_at))]

    @contextmanager
    def unless_refused(self, key: Hashable) -> Iterator[None]:
        """Spends, and refunds if the block is refused."""
        self.spend(key)
        try:
            yield
        except Refusal:
            self.refund(key)
            raise

    def refund(self, key: Hashable = None) -> None:
        if key in self._rested_at:
            self._rested_at[key] -= self._every_seconds
