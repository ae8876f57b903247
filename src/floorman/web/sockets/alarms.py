"""Timers by the thousand. Those due in the same moment share one of the loop's, which are dear."""

import asyncio
import logging
import math
from collections.abc import Callable
from typing import Generic, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")

_MOMENT_SECONDS = 0.05


class Alarms(Generic[T]):
    def __init__(self, ring: Callable[[T], None]) -> None:
        self._ring = ring
        self._due: dict[int, dict[T, None]] = {}

    def set(self, loop: asyncio.AbstractEventLoop, who: T, at: float) -> int:
        """Gives the moment, by which to cancel it."""
        moment = math.ceil(at / _MOMENT_SECONDS)
        if moment not in self._due:
            self._due[moment] = {}
            loop.call_later(moment * _MOMENT_SECONDS - loop.time(), self._ring_all, moment)
        self._due[moment][who] = None
        return moment

    def cancel(self, who: T, moment: int) -> None:
        self._due.get(moment, {}).pop(who, None)

    def _ring_all(self, moment: int) -> None:
        for who in self._due.pop(moment):
            try:
                self._ring(who)
            except Exception:
                log.exception("An alarm failed")
