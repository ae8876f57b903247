"""Renewing a node's lease from a thread, so that one long command does not cost it its games."""

import logging
import threading
import time
from collections.abc import Callable

from floorman.store.leases import LEASE_MS

log = logging.getLogger(__name__)

BEAT_SECONDS = 1
HUNG_SECONDS = 60
"""A node that has finished no round for so long lets its lease run out."""


class Heartbeat:
    def __init__(self, renew: Callable[[], bool]) -> None:
        self._renew = renew
        self._renewed_at = self._working_at = time.monotonic()
        self._stopped = threading.Event()
        threading.Thread(target=self._beat, name="heartbeat", daemon=True).start()

    @property
    def has_lapsed(self) -> bool:
        return self._stopped.is_set() or time.monotonic() - self._renewed_at > LEASE_MS / 1000

    def note_round(self) -> None:
        self._working_at = time.monotonic()

    def stop(self) -> None:
        self._stopped.set()

    def _beat(self) -> None:
        while not self._stopped.wait(BEAT_SECONDS):
            began = time.monotonic()
            try:
                if began - self._working_at > HUNG_SECONDS or not self._renew():
                    return self.stop()
            except Exception as error:
                log.warning("The lease could not be renewed: %s", type(error).__name__)
            else:
                self._renewed_at = began
        return None
