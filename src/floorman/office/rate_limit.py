"""How often something may be done: a burst at once, then a steady rate."""

import math
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, IPv6Network, ip_address

from floorman.office.tidings import Everywhere
from floorman.refusal import Refusal

MOST_KEYS = 50_000


def network_of(address: str) -> str:
    """An IPv6 address counts as its /64, since one computer may take any address in that."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


class RateLimit:
    __slots__ = ("_burst_seconds", "_clock", "_every_seconds", "_rested_at", "_what")

    def __init__(
        self,
        what: str,
        *,
        burst: int,
        every_seconds: float,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._what = what
        self._burst_seconds = (burst - 1) * every_seconds
        self._every_seconds = every_seconds
        self._clock = clock
        self._rested_at: dict[Hashable, float] = {}

    def check(self, key: Hashable = None) -> None:
        """Refuses as `spend` would, but remembers nothing."""
        now = self._clock()
        wait_seconds = self._rested_at.get(key, now) - now - self._burst_seconds
        if wait_seconds > 0:
            wait = "a moment" if wait_seconds <= 1 else f"{math.ceil(wait_seconds)} seconds"
            raise Refusal("too_fast", f"Too many {self._what}. Try again in {wait}.")

    def spend(self, key: Hashable = None) -> None:
        self.check(key)
        self._charge(key)

    def _charge(self, key: Hashable) -> None:
        now = self._clock()
        # Keys stay in order of use, so the one to forget is the first.
        self._rested_at[key] = max(now, self._rested_at.pop(key, now)) + self._every_seconds
        if len(self._rested_at) > MOST_KEYS:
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


class GuessLimit(RateLimit):
    """Every node counts the tries made on all, so that more nodes give a guesser no more."""

    def __init__(
        self, everywhere: Everywhere, name: str, what: str, *, burst: int, every_seconds: float
    ) -> None:
        super().__init__(what, burst=burst, every_seconds=every_seconds)
        self._count = everywhere(f"tries: {name}", self._count_here)

    def check(self, key: Hashable = None) -> None:
        super().check(repr(key))

    def spend(self, key: Hashable = None) -> None:
        self.check(key)
        self._count(repr(key), True)

    def refund(self, key: Hashable = None) -> None:
        self._count(repr(key), False)

    def _count_here(self, key: str, spent: bool) -> None:
        (self._charge if spent else super().refund)(key)
