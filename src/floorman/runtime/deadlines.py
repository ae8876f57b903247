"""When each table next needs waking, at a cost that does not grow with their number."""

import heapq
from collections.abc import Iterator

from floorman.games.machine import TableKey


class Deadlines:
    """A table may come up early: a later deadline is not noted until the earlier one has passed.

    Most turns are taken in time, so this saves a push and a pop for nearly every action.
    """

    def __init__(self) -> None:
        self._heap: list[tuple[int, TableKey]] = []
        self._earliest: dict[TableKey, int] = {}

    def note(self, key: TableKey, deadline: int | None) -> None:
        if deadline is not None and deadline < self._earliest.get(key, deadline + 1):
            self._earliest[key] = deadline
            heapq.heappush(self._heap, (deadline, key))

    def next(self) -> int | None:
        return self._heap[0][0] if self._heap else None

    def due(self, now: int) -> Iterator[TableKey]:
        while self._heap and self._heap[0][0] <= now:
            deadline, key = heapq.heappop(self._heap)
            if self._earliest.get(key) == deadline:
                del self._earliest[key]
                yield key
