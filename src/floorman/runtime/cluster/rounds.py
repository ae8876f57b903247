"""What a node does every second: read the roll, take up games, catch up, and hand games over.

It does no waiting of its own, so that a simulation can run it. If a round raises, the node no
longer knows what it holds, and must join again.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from typing import Protocol, TypeVar

from floorman.money.transfers import game_of_hold
from floorman.runtime.cluster import shares
from floorman.runtime.cluster.link import Link
from floorman.runtime.cluster.shared_room import SharedRoom
from floorman.store.batch import StoredPart
from floorman.store.leases import LEAD, LeasedStore, Ousted, Roll, Stage

T = TypeVar("T")


class Waiting(Protocol):
    def aside(self, job: Callable[[], T]) -> Awaitable[T]:
        """The room goes on while it runs."""

    def durable(self) -> Awaitable[None]:
        """Until all that the room has decided is committed."""

    def took_up(self, games: Collection[int], *, were_cut: bool) -> None: ...

    def step_down(self) -> Awaitable[None]:
        """Until the lead's work has stopped."""


class Rounds:
    def __init__(
        self,
        link: Link,
        room: SharedRoom,
        store: LeasedStore,
        clock: Callable[[], int],
        waiting: Waiting,
    ) -> None:
        self.stage: Stage = "joining"
        self.has_heirs = False
        """Whether any other node is serving."""
        self._node = link.node
        self._link = link
        self._room = room
        self._store = store
        self._epochs = store.epochs
        self._clock = clock
        self._waiting = waiting
        self._letters_read: set[str] = set()

    @property
    def is_drained(self) -> bool:
        return self.stage == "draining" and not (self._epochs and self.has_heirs)

    async def begin_draining(self) -> None:
        await self._waiting.aside(lambda: self._store.set_stage(self._node, "draining"))

    async def make(self) -> None:
        await self._hand_over(await self.take_stock())

    async def take_stock(self) -> Roll:
        """The part of a round that waits for no commit."""
        roll = await self._read_roll()
        await self._catch_up(roll)
        if not self._room.is_up:
            self._room.reopen()
        if self.stage == "joining" and self._link.knows_who_is_there():
            await self._waiting.aside(lambda: self._store.set_stage(self._node, "serving"))
            self._link.call_a_round()
            roll = await self._read_roll()
        if (loads := self._loads(roll)) and (roll.lapsed or roll.ownerless()):
            heirs = shares.heirs(roll.ownerless(), self._room.weights(), loads)
            await self._waiting.aside(lambda: self._store.reassign(self._node, heirs))
            self._link.call_a_round()
            roll = await self._read_roll()
            await self._catch_up(roll)
        await self._take_up(roll)
        await self._deliver_letters(roll)
        self._link.chase()
        return roll

    async def _read_roll(self) -> Roll:
        strangers = self._link.take_strangers()
        roll = await self._waiting.aside(self._store.roll)
        if self._node not in roll.stages:
            raise Ousted
        self.stage = roll.stages[self._node]
        self.has_heirs = bool(self._loads(roll).keys() - {self._node})
        self._link.note_roll(roll, strangers)
        return roll

    def _loads(self, roll: Roll) -> dict[int, int]:
        """Of the nodes that take games."""
        loads = {node: 0 for node, stage in sorted(roll.stages.items()) if stage == "serving"}
        for game, weight in self._room.weights().items():
            if (lease := roll.leases.get(game)) and lease.node in loads:
                loads[lease.node] += weight
        return loads

    async def _load(self, games: Collection[int]) -> dict[int, list[StoredPart]]:
        if not games:
            return {}
        return await self._waiting.aside(
            lambda: {game: self._store.load(game) for game in sorted(games)}
        )

    async def _catch_up(self, roll: Roll) -> None:
        link = self._link
        unknown = roll.leases.keys() - self._room.held() - self._epochs.keys() - {LEAD}
        games, link.behind = link.behind | unknown, set()
        for game, stored in (await self._load(games)).items():
            link.caught_up(game, stored)

    async def _take_up(self, roll: Roll) -> None:
        store, room = self._store, self._room
        new = {
            game: lease
            for game, lease in sorted(roll.leases.items())
            if lease.node == self._node and game not in self._epochs
        }
        if not new:
            return
        stored = await self._load(new.keys() - {LEAD})
        receipts, holds = defaultdict(list), defaultdict(list)
        for receipt in await self._waiting.aside(lambda: store.receipts(0, of=list(new))):
            receipts[receipt.game].append(receipt)
        for hold in await self._waiting.aside(store.holds):
            holds[game_of_hold(hold[1])].append(hold)

        self._epochs.update({game: lease.epoch for game, lease in new.items()})
        for game, parts in stored.items():
            room.take_up(game, parts, receipts[game], holds[game])
            self._link.behind.discard(game)
            self._link.caught_up(game)
        for game in stored:
            room.carry_on(game, was_cut=new[game].cut)
        self._waiting.took_up(new.keys(), were_cut=any(new[game].cut for game in stored))
        # Their commands may have come while nobody had them.
        self._link.call_a_round()

    async def _deliver_letters(self, roll: Roll) -> None:
        room = self._room
        self._letters_read &= {letter.id for letter in roll.letters}
        due = [
            letter
            for letter in roll.letters
            if room.is_ours(letter.game) and letter.id not in self._letters_read
        ]
        closed = await self._load({letter.game for letter in due} - set(room.held()))
        for letter in due:
            if letter.game in room.held() or letter.game in closed:
                self._letters_read.add(letter.id)
                room.deliver(letter, closed.get(letter.game))

    async def _hand_over(self, roll: Roll) -> None:
        room, loads, weights = self._room, self._loads(roll), self._room.weights()
        finished = room.ours - set(room.held()) - {letter.game for letter in roll.letters}
        running = sorted(room.ours - finished)
        heirs = {}
        if self.stage == "serving":
            heirs = shares.surplus(self._node, running, weights, loads)
        elif self.stage == "draining" and loads:
            heirs = shares.heirs([*running, *self._epochs.keys() & {LEAD}], weights, loads)
        if not (heirs or finished):
            return
        if LEAD in heirs:
            await self._waiting.step_down()
        room.ours -= {*heirs, *finished}
        # The first commit may hold money for a command, and the second gives it back.
        await self._waiting.durable()
        await self._waiting.durable()
        await self._waiting.aside(lambda: self._store.hand_over(self._node, heirs, finished))
        for game in *heirs, *finished:
            del self._epochs[game]
        self._link.call_a_round()
