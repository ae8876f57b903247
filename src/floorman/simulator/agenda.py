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
        """By the room's clock, which may be set."""
        self.slack_ms = 0
        """How long a deadline may wait before the checks call it missed."""
        self._started_at = START_MS
        self._jobs: list[tuple[int, int, Job]] = []
        self._added = 0

    @property
    def elapsed(self) -> int:
        """The time that has truly passed."""
        return self.now - self._started_at

    def set_clock_by(self, change_ms: int) -> None:
        """People notice nothing: each job is as far off as it was."""
        self.now += change_ms
        self._started_at += change_ms
        self._jobs = [(due + change_ms, added, job) for due, added, job in self._jobs]

    def skip(self, length_ms: int) -> None:
        """What falls due meanwhile is done at the end."""
        self.now += length_ms
        self._jobs = [(max(due, self.now), added, job) for due, added, job in self._jobs]
        heapq.heapify(self._jobs)

    def after(self, wait_ms: float, job: Job) -> None:
        self._added += 1
        heapq.heappush(self._jobs, (self.now + int(wait_ms), self._added, job))

    def next_due(self) -> int:
        return self._jobs[0][0]

    def do_next(self) -> None:
        self.now, _, job = heapq.heappop(self._jobs)
        job()
