"""New sockets are let in a few at a time, as when a whole room comes back at once.

Each is then done with in a moment, and play goes on between them. The newest go first, because
whoever has waited longest is about to give up and knock again, which would waste the work.
"""

import asyncio
from collections.abc import Callable

SOCKETS_A_TURN = 128


class Turnstile:
    def __init__(self) -> None:
        self._waiting: dict[object, Callable[[], None]] = {}
        self._is_turning = False

    def __contains__(self, who: object) -> bool:
        return who in self._waiting

    def join(self, who: object, let_in: Callable[[], None]) -> None:
        self._waiting[who] = let_in
        self._turn_soon()

    def leave(self, who: object) -> None:
        self._waiting.pop(who, None)

    def _turn_soon(self) -> None:
        if self._waiting and not self._is_turning:
            self._is_turning = True
            asyncio.get_running_loop().call_soon(self._turn)

    def _turn(self) -> None:
        self._is_turning = False
        try:
            for _ in range(min(SOCKETS_A_TURN, len(self._waiting))):
                self._waiting.popitem()[1]()
        finally:
            self._turn_soon()
