"""The commands that were done lately, so that a retry does nothing twice."""

from collections import deque
from collections.abc import Iterable

from floorman.store.batch import RECEIPT_LIFE_MS, Receipt


class Receipts:
    def __init__(self, stored: Iterable[Receipt] = ()) -> None:
        self._in_order = deque(stored)
        self._done = {receipt[:3] for receipt in self._in_order}

    def has(self, game: int, member: int, command_id: str) -> bool:
        return (game, member, command_id) in self._done

    def add(self, receipt: Receipt) -> None:
        self._done.add(receipt[:3])
        self._in_order.append(receipt)
        while self._in_order[0].at < receipt.at - RECEIPT_LIFE_MS:
            self._done.discard(self._in_order.popleft()[:3])
