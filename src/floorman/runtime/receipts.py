"""The commands that were done lately, so that a retry does nothing twice."""

from floorman.refusal import Refusal
from floorman.store.batch import RECEIPT_LIFE_MS, Receipt

RETRIED_FOR_MS = 2 * 60_000
SPAN_MS = 5 * 60_000


def repeated() -> Refusal:
    return Refusal("repeated", "That was done already.")


class Receipts:
    """A large room holds hundreds of thousands. They are kept in a few spans of time, none of
    them slow to grow, and as text, which is small and which the garbage collector skips.
    """

    def __init__(self) -> None:
        self._by_span: dict[int, dict[str, None]] = {}

    def recall(self, stored: list[Receipt], now: int) -> list[Receipt]:
        """Gives those that must be stored again, because the clock has run on without the room.

        It may only have been set forward, and then the last commands are still being retried.
        """
        renewed = []
        if stored and now - stored[-1].at > RECEIPT_LIFE_MS // 2:
            since = stored[-1].at - RETRIED_FOR_MS
            renewed = [receipt._replace(at=now) for receipt in stored if receipt.at >= since]
        for receipt in (*stored, *renewed):
            self.add(receipt)
        return renewed

    def has(self, game: int, member: int, command_id: str) -> bool:
        if command_id:
            key = f"{game} {member} {command_id}"
            for done in self._by_span.values():
                if key in done:
                    return True
        return False

    def add(self, receipt: Receipt) -> None:
        game, member, command_id, at = receipt
        span = at // SPAN_MS
        if span not in self._by_span:
            oldest = (at - RECEIPT_LIFE_MS) // SPAN_MS
            self._by_span = {n: done for n, done in self._by_span.items() if n >= oldest}
            self._by_span[span] = {}
        self._by_span[span][f"{game} {member} {command_id}"] = None
