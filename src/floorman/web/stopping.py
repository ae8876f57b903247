"""What SIGTERM and Ctrl+C do, from the start of the process to its end."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue

log = logging.getLogger(__name__)

STOP_SECONDS = 10
_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Stop:
    def __init__(self) -> None:
        self.wind_down: Callable[[], None] | None = None
        """Set once the room takes requests. A signal handler calls it."""
        # Unlike an Event, this is safe to use in a signal handler.
        self._asked: SimpleQueue[None] = SimpleQueue()

    @contextmanager
    def on_signals(self) -> Iterator[None]:
        threading.Thread(target=self._keep_to_the_limit, name="stop", daemon=True).start()
        before = {number: signal.signal(number, self._ask) for number in _SIGNALS}
        try:
            yield
        finally:
            # A second signal must not spoil the last moments of a clean stop.
            if self.wind_down is None:
                for number, handler in before.items():
                    signal.signal(number, handler)

    def _ask(self, *_: object) -> None:
        if self.wind_down:
            self._asked.put(None)
            self.wind_down()
            return
        # Nothing has been acknowledged, and each step of a start is all or nothing.
        try:
            log.info("Stopped before the room had opened")
        finally:
            os._exit(0)

    def _keep_to_the_limit(self) -> None:
        self._asked.get()
        time.sleep(STOP_SECONDS)
        log.error("Gave up a clean stop after %d s. What was acknowledged is stored", STOP_SECONDS)
        os._exit(1)
