"""Commands for other nodes' games. The bus may lose one or its answer, so each is asked again."""

from collections import deque
from collections.abc import Callable, Iterator

from msgspec import Struct

from floorman.games.commands import Command
from floorman.games.machine import Actor, TableKey
from floorman.refusal import Refusal
from floorman.runtime.cluster.bulletins import Answer, Ask, pack_command
from floorman.runtime.outbox import Reply

ASK_AGAIN_MS = 1000
PATIENCE_MS = 20_000
"""Long enough for a dead node's games to be taken up."""

_NO_ANSWER = (
    "The game is not answering, so that may or may not have been done. Look, and try again."
)


class Errand(Struct):
    table: TableKey
    actor: Actor
    command: Command
    command_id: str
    reply: Reply
    began_at: int
    asked_at: int = 0
    epoch: int = 0
    """The one last asked, or 0."""
    asked_another: bool = False

    def finish(self, refusal: Refusal | None) -> None:
        """An earlier owner may have done it, and been lost with its answer."""
        done = refusal and refusal.code == "repeated" and self.asked_another
        self.reply(None if done else refusal)


class Errands:
    """Those that this node is waiting on."""

    def __init__(self, post: Callable[[Ask], None]) -> None:
        self._post = post
        self._waiting: dict[int, Errand] = {}
        self._count = 0

    def begin(self, node: int, errand: Errand, epoch: int) -> None:
        self._count += 1
        errand.command_id = errand.command_id or f"{node}:{self._count}"
        self._waiting[self._count] = errand
        self._ask(self._count, errand, epoch, errand.began_at)

    def _ask(self, number: int, errand: Errand, epoch: int, now: int) -> None:
        errand.asked_another |= errand.epoch not in (0, epoch)
        errand.asked_at, errand.epoch = now, epoch
        packed = pack_command(errand.command)
        self._post(Ask(number, epoch, errand.table, errand.actor, *packed, errand.command_id))

    def answered(self, answer: Answer) -> None:
        """Only the owner last asked may refuse: that one may do what an earlier would not."""
        errand = self._waiting.get(answer.number)
        if errand and (answer.refusal is None or answer.epoch == errand.epoch):
            del self._waiting[answer.number]
            errand.finish(answer.refusal and Refusal(*answer.refusal))

    def chase(self, epoch_of: Callable[[int], int], now: int) -> None:
        for number, errand in list(self._waiting.items()):
            epoch = epoch_of(errand.table[0]) or errand.epoch
            if abs(now - errand.began_at) >= PATIENCE_MS:
                self._waiting.pop(number).reply(Refusal("unavailable", _NO_ANSWER))
            elif epoch != errand.epoch or abs(now - errand.asked_at) >= ASK_AGAIN_MS:
                self._ask(number, errand, epoch, now)

    def take_back(self, is_ours: Callable[[int], bool]) -> Iterator[Errand]:
        for number, errand in list(self._waiting.items()):
            if is_ours(errand.table[0]):
                errand.asked_another = True
                yield self._waiting.pop(number)

    def abandon(self) -> None:
        waiting, self._waiting = self._waiting, {}
        for errand in waiting.values():
            errand.reply(Refusal("unavailable", _NO_ANSWER))


class Answers:
    """What this node has been asked lately. Asked again, it answers as it did before."""

    def __init__(self) -> None:
        self.given: dict[tuple[int, int, int], Answer | None] = {}
        """By node, number and epoch. None while the command is under way."""
        self._in_order: deque[tuple[int, tuple[int, int, int]]] = deque()

    def begin(self, key: tuple[int, int, int], now: int) -> None:
        while self._in_order and self._in_order[0][0] < now - 2 * PATIENCE_MS:
            self.given.pop(self._in_order.popleft()[1], None)
        self._in_order.append((now, key))
        self.given[key] = None
