"""The commands that were done lately, so that a retry does nothing twice."""

from collections import deque

from floorman.store.batch import RECEIPT_LIFE_MS, Receipt

RETRIED_FOR_MS = 2 * 60_000


class Receipts:
    def __init__(self) -> None:
        self._in_order: deque[Receipt] = deque()
        self._done: set[tuple[int, int, str]] = set()

    def recall(self, stored: list[Receipt], now: int) -> list[Receipt]:
        """Gives those that must be stored again, because the clock has run on without the room.

        It may only have been set forward, and then the last commands are still being retried.
        """
        renewed = []
        if stored and now - stored[-1].at > RECEIPT_LIFE_MS // 2:
            since = stored[-1].at - RETRIED_FOR_MS
            renewed = [receipt._replace(at=now) for receipt in stored if receipt.at >= since]
        latest = {receipt[:3]: receipt for receipt in (*stored, *renewed)}
        self._done.update(latest)
        self._in_order += sorted(latest.values(), key=lambda receipt: receipt.at)
        return renewed

    def has(self, game: int, member: int, command_id: str) -> bool:
        return (game, member, command_id) in self._done

    def add(self, receipt: Receipt) -> None:
        self._done.add(receipt[:3])
        self._in_order.append(receipt)
        while self._in_order[0].at < receipt.at - RECEIPT_LIFE_MS:
            self._done.discard(self._in_order.popleft()[:3])
