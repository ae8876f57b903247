"""Simulated time, and what is to be done in it."""

import heapq
from collections.abc import Callable

START_MS = 1_704_067_200_000
"""The first of January 2024: in the past, so that a kept room can go on in real time."""
SECOND, MINUTE, HOUR = 1000, 60_000, 3_600_000

Job = Callable[[], None]


class Agenda:
    def __init__(self) -> None:
        self.now = START_MS
        self._jobs: list[tuple[int, int, Job]] = []
        self._added = 0

    def after(self, wait_ms: float, job: Job) -> None:
        self._added += 1
        heapq.heappush(self._jobs, (self.now + int(wait_ms), self._added, job))

    def next_due(self) -> int:
        return self._jobs[0][0]

    def do_next(self) -> None:
        self.now, _, job = heapq.heappop(self._jobs)
        job()
