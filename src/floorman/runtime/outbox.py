"""Commit, then tell: what is waiting to be stored, and what is waiting for that."""

import logging
from collections.abc import Callable
from functools import partial

from floorman.money.transfers import Transfer
from floorman.refusal import Refusal
from floorman.store.batch import Batch
from floorman.store.ledger import Posting

log = logging.getLogger(__name__)

Reply = Callable[[Refusal | None], None]


def no_reply(_refusal: Refusal | None) -> None:
    pass


class _Load:
    def __init__(self) -> None:
        self.batch = Batch()
        self.held: list[bool] = []
        self.then: list[Callable[[], None]] = []
        self.replies: list[Reply] = []
        """Those who must hear of it if the batch is not stored."""


class Outbox:
    """One batch fills while the one before it is with the store."""

    def __init__(self, on_work: Callable[[], None]) -> None:
        self._on_work = on_work
        self._filling = _Load()
        self._storing = self._no_load = _Load()

    @property
    def batch(self) -> Batch:
        self._on_work()
        return self._filling.batch

    def then(self, action: Callable[[], None] | None) -> None:
        """Call it once all that has been decided so far is stored."""
        if action:
            self._filling.then.append(action)
            self._on_work()

    def reply(self, reply: Reply, refusal: Refusal | None) -> None:
        self._filling.replies.append(reply)
        self._filling.then.append(partial(reply, refusal))
        self._on_work()

    def hold(self, money: Transfer, at: int, go_on: Callable[[bool], None], reply: Reply) -> None:
        """`go_on` hears whether the balance covered it, and `reply` only of a failed commit."""
        load = self._filling
        place = len(load.batch.holds)
        load.batch.holds.append(Posting(money, at))
        load.replies.append(reply)
        self.then(lambda: go_on(load.held[place]))

    def take(self) -> Batch | None:
        """Only one may be out at a time."""
        while self._filling.then or not self._filling.batch.is_empty():
            self._storing, self._filling = self._filling, _Load()
            if not self._storing.batch.is_empty():
                return self._storing.batch
            self.committed([])
        return None

    def committed(self, held: list[bool]) -> None:
        stored, self._storing = self._storing, self._no_load
        stored.held = held
        for action in stored.then:
            try:
                action()
            except Exception:
                log.exception("Telling a stored result failed")

    def abandon(self, refusal: Refusal) -> None:
        waiting = self._storing.replies + self._filling.replies
        self._storing, self._filling = _Load(), _Load()
        for reply in waiting:
            reply(refusal)
