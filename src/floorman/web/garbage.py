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
_NEVER = 2**31 - 1


async def keep_collecting(sockets: Callable[[], int]) -> None:
    """Runs until it is cancelled."""
    usual, collected_at = gc.get_threshold(), time.monotonic()
    gc.set_threshold(10_000, 1, _NEVER)
    try:
        while True:
            await asyncio.sleep(YOUNG_EVERY_SECONDS)
            if time.monotonic() < collected_at + ALL_EVERY_SECONDS + SECONDS_A_SOCKET * sockets():
                # Objects that only replace others reach no threshold, and would pile up.
                gc.collect(1)
            else:
                gc.collect()
                collected_at = time.monotonic()
    finally:
        gc.set_threshold(*usual)
