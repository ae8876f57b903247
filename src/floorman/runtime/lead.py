"""The work that one node does for the whole room, such as opening scheduled tournaments."""

import asyncio
import logging
from collections.abc import Callable, Coroutine

log = logging.getLogger(__name__)

Duty = Callable[[], Coroutine[None, None, None]]
"""It runs until it is cancelled, and may later be begun again, here or on another node."""


class Lead:
    def __init__(self) -> None:
        self.is_ours = False
        self._duties: list[Duty] = []
        self._at_work: set[asyncio.Task[None]] = set()

    def add(self, duty: Duty) -> None:
        self._duties.append(duty)
        if self.is_ours:
            self._begin(duty)

    def take(self) -> None:
        if not self.is_ours:
            self.is_ours = True
            for duty in self._duties:
                self._begin(duty)

    def give_up(self) -> None:
        self.is_ours = False
        for task in self._at_work:
            task.cancel()

    async def hand_on(self) -> None:
        """Give it up, and wait until the work has stopped."""
        self.give_up()
        if self._at_work:
            await asyncio.wait(self._at_work)

    def _begin(self, duty: Duty) -> None:
        task = asyncio.create_task(duty())
        self._at_work.add(task)
        task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._at_work.remove(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Some of the room's unattended work has stopped", exc_info=error)
