"""Writing to spectators and seeing off closed sockets, a few at a time: no crowd delays play."""

import asyncio
from collections import deque
from collections.abc import Callable

JOBS_A_TURN = 40


class SlowLane:
    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()

    def queue(self, job: Callable[[], None]) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._do_some)
        self._waiting.append(job)

    def _do_some(self) -> None:
        waiting = self._waiting
        try:
            for _ in range(min(JOBS_A_TURN, len(waiting))):
                waiting.popleft()()
        finally:
            if waiting:
                asyncio.get_running_loop().call_soon(self._do_some)
