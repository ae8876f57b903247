"""Reading PHH files for a scan: each hand once, in order, on several cores if there are many."""

import os
import signal
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from pathlib import Path

from floorman.cli.progress import Reading, Show
from floorman.cli.replay import histories_at
from floorman.history.phh_file import WrittenHand, written_hands
from floorman.integrity.summary import Summary
from floorman.integrity.written import Skipped, fingerprint, summary_of
from floorman.rules.settings import HouseRules

BATCH = 200
BATCHES_ALONE = 15
"""Starting other processes pays only after this many."""
MOST_PROCESSES = 4
MOST_REMEMBERED = 1_500_000

Batch = list[tuple[str, WrittenHand]]
Read = list[Summary[str, str] | Skipped]


class HandFiles:
    def __init__(self, paths: list[Path], rules: HouseRules, show: Show) -> None:
        found = {file.resolve(): file for path in paths for file in histories_at(path)}
        self._files = list(found.values())
        self._rules = rules
        self._reading = Reading("Scanning", self._files, show)
        self.skipped: Counter[str] = Counter()
        self.first_refused = ""

    def summaries(self) -> Iterator[Summary[str, str]]:
        for batch in self._read():
            for hand in batch:
                if isinstance(hand, Skipped):
                    self.skipped[hand.why] += 1
                    self.first_refused = self.first_refused or hand.refusal
                else:
                    yield hand

    def _read(self) -> Iterator[Read]:
        hands = self._written()
        batches = iter(lambda: list(islice(hands, BATCH)), [])
        for batch in islice(batches, BATCHES_ALONE):
            yield _summarise(batch, self._rules)
        if (first := next(batches, None)) is None:
            return
        processes = min(MOST_PROCESSES, os.cpu_count() or 1)
        waiting: deque[Future[Read]] = deque()
        with ProcessPoolExecutor(processes, initializer=_leave_interrupts_to_parent) as pool:
            for batch in chain([first], batches):
                waiting.append(pool.submit(_summarise, batch, self._rules))
                if len(waiting) > 2 * processes:
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)

    def _written(self) -> Iterator[tuple[str, WrittenHand]]:
        # Counting a hand twice would make luck look like a habit.
        seen: set[int] = set()
        for file in self._files:
            with file.open("rb") as opened:
                chunks = self._reading.chunks(opened.read)
                for hand in written_hands(chunks, single=file.suffix.lower() != ".phhs"):
                    mark = fingerprint(hand)
                    if mark in seen:
                        self.skipped["repeated"] += 1
                        continue
                    if len(seen) >= MOST_REMEMBERED:
                        seen.clear()
                    if mark is not None:
                        seen.add(mark)
                    yield str(file) if hand.label is None else f"{file}#{hand.label}", hand


def _summarise(batch: Batch, rules: HouseRules) -> Read:
    return [summary_of(source, hand, rules) for source, hand in batch]


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
