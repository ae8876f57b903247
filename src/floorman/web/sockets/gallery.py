"""Spectators are written to, and closed sockets seen off, a few at a time: no crowd delays play."""

import asyncio
from collections import deque
from collections.abc import Callable

SPECTATORS_A_TURN = 40


class Gallery:
    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()

    def queue(self, serve: Callable[[], None]) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._serve_some)
        self._waiting.append(serve)

    def _serve_some(self) -> None:
        waiting = self._waiting
        try:
            for _ in range(min(SPECTATORS_A_TURN, len(waiting))):
                waiting.popleft()()
        finally:
            if waiting:
                asyncio.get_running_loop().call_soon(self._serve_some)
