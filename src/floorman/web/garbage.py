"""When a running room collects its garbage.

Left to itself, Python goes through every object each time that a quarter of them have been
replaced. With thousands of sockets, that stops all play for a long moment every minute or so.
"""

import asyncio
import gc
import time
from collections.abc import Callable

YOUNG_EVERY_SECONDS = 0.1
ALL_EVERY_SECONDS = 60
SECONDS_A_SOCKET = 0.25
"""A full collection's pause grows with the sockets, and so does the time between two."""
_CAUGHT_UP_SECONDS = 1
"""A room that is behind leaves it to the threshold: its new objects are mostly work in hand."""
_MOST_BUSY = 0.8
_MOST_NEW_OBJECTS = 100_000
_NEVER = 2**31 - 1


async def keep_collecting(sockets: Callable[[], int]) -> None:
    """Runs until it is cancelled."""
    usual, collected_at = gc.get_threshold(), time.monotonic()
    behind_at, most_sockets = 0.0, 0
    gc.set_threshold(_MOST_NEW_OBJECTS, 1, _NEVER)
    try:
        while True:
            slept_at, had_worked = time.monotonic(), time.thread_time()
            await asyncio.sleep(YOUNG_EVERY_SECONDS)
            now = time.monotonic()
            is_busy = time.thread_time() - had_worked > _MOST_BUSY * (now - slept_at)
            if is_busy or now - slept_at > 2 * YOUNG_EVERY_SECONDS:
                behind_at = now
            # By the most since the last, or it would fall due just as a whole room reconnects.
            most_sockets = max(most_sockets, sockets())
            if now > collected_at + ALL_EVERY_SECONDS + SECONDS_A_SOCKET * most_sockets:
                gc.collect()
                collected_at, most_sockets = time.monotonic(), 0
            elif now > behind_at + _CAUGHT_UP_SECONDS:
                # Objects that only replace others reach no threshold, and would pile up.
                gc.collect(1)
    finally:
        gc.set_threshold(*usual)
