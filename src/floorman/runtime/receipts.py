"""The commands that were done lately, so that a retry does nothing twice."""

from collections import OrderedDict
from collections.abc import Iterable

from floorman.store.batch import RECEIPT_LIFE_MS, Receipt


class Receipts:
    def __init__(self, stored: Iterable[Receipt] = ()) -> None:
        self._done_at = OrderedDict((receipt[:3], receipt.at) for receipt in stored)

    def has(self, game: int, member: int, command_id: str) -> bool:
        return (game, member, command_id) in self._done_at

    def add(self, receipt: Receipt) -> None:
        self._done_at[receipt[:3]] = receipt.at
        while next(iter(self._done_at.values())) < receipt.at - RECEIPT_LIFE_MS:
            self._done_at.popitem(last=False)
