"""The two threads that keep the copy up to date, and what staff are told about it."""

import logging
import sqlite3
import threading
import time
from typing import NamedTuple

from floorman.refusal import Refusal
from floorman.store.copying.changes import Changes
from floorman.store.copying.copy import Copy
from floorman.store.database import Database

log = logging.getLogger(__name__)

MOST_SECONDS_BEHIND = 5
_PAUSE_SECONDS = 0.5
_LAST_UPDATE_SECONDS = 10


class Lag(NamedTuple):
    seconds: int | None
    """The copy's age. None if it has not been up to date since the room started."""
    cause: str


class Copier:
    """One thread follows the WAL, and the other writes to the drive, which may hang."""

    def __init__(self, database: Database, copy: Copy) -> None:
        self.path = copy.path
        self._copy = copy
        self._changes = Changes(database)
        self._started_at = time.monotonic()
        self._whole_at: float | None = None
        self._trouble = ""
        self._stopping = threading.Event()
        self._threads = [
            threading.Thread(target=job, name="copier", daemon=True)
            for job in (self._keep_following, self._keep_updating)
        ]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        """After a last update. It closes the database too."""
        self._stopping.set()
        for thread in self._threads:
            thread.join(_LAST_UPDATE_SECONDS)
        self._changes.close()

    def lag(self) -> Lag | None:
        """None while all is well."""
        seconds = time.monotonic() - (self._whole_at or self._started_at)
        if seconds <= MOST_SECONDS_BEHIND and not self._trouble:
            return None
        cause = self._trouble or f"The copy in {self.path} is catching up."
        return Lag(None if self._whole_at is None else int(seconds), cause)

    def _keep_following(self) -> None:
        while not self._stopping.wait(_PAUSE_SECONDS):
            try:
                self._changes.follow()
            except Exception as error:
                self._report(error)

    def _keep_updating(self) -> None:
        self._update()
        while not self._stopping.wait(_PAUSE_SECONDS):
            self._update()
        self._update()

    def _update(self) -> None:
        began = time.monotonic()
        try:
            self._copy.update(self._changes)
        except Exception as error:
            self._report(error)
        else:
            self._whole_at, self._trouble = began, ""

    def _report(self, error: Exception) -> None:
        if isinstance(error, Refusal):
            trouble = error.reason
        else:
            cause = error.strerror if isinstance(error, OSError) else error
            trouble = f"The copy in {self.path} cannot be written: {cause}."
        if trouble != self._trouble:
            expected = isinstance(error, Refusal | OSError | sqlite3.Error)
            log.warning("%s", trouble, exc_info=None if expected else error)
        self._trouble = trouble
