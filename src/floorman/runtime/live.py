"""The room on a real clock: timers on the event loop, and commits on a thread beside it."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from typing import TypeVar

from floorman.games.cash.state import CashGame
from floorman.games.commands import Command
from floorman.games.flights import Staged, as_flight_of, calling_off
from floorman.games.kinds import kind_name
from floorman.games.machine import ROOM, Actor, Published, TableKey
from floorman.refusal import Refusal
from floorman.runtime.lapses import PULSE_MS, is_lapse
from floorman.runtime.lead import Lead
from floorman.runtime.room import Room
from floorman.runtime.vitals import Vitals
from floorman.store.batch import Store
from floorman.views.table import People

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = 1
BUSY_COMMIT_SECONDS = 0.01
"""A commit costs more than an action does, so a busy room starts one no more often than this."""
BUSY_FOR_SECONDS = 0.25
"""After a commit that two commands shared."""


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class LiveRoom:
    """Use it from the event loop only. `room` takes viewers; the rest goes through here."""

    def __init__(self, store: Store, people: People) -> None:
        self._store = store
        self._work = asyncio.Event()
        self._writer = ThreadPoolExecutor(1, "commit")
        self._stopping = False
        self._busy_until = 0.0
        self._last_commit_failed = False
        self.room = self._new_room(people)
        self.vitals = Vitals()
        self.lead = Lead()
        self.on_tiding: Callable[[bytes | None], None] = lambda _: None
        """Called with what another node would `tell`, or None if some may have been missed."""
        self.on_games_taken_up: Callable[[bool], None] = lambda _: None
        """Called with whether any had been cut off, rather than handed over."""

    def _new_room(self, people: People) -> Room:
        return Room(self._store, people, now_ms, secrets.token_bytes, on_work=self._work.set)

    @property
    def is_ready(self) -> bool:
        """Whether players should be sent here."""
        return self.room.is_up and not (self._stopping or self._last_commit_failed)

    @property
    def is_shared(self) -> bool:
        """Whether there may be other nodes."""
        return False

    def tell(self, tiding: bytes) -> None:
        """Tell the other nodes."""

    async def be_heard(self) -> None:
        """Returns once the other nodes have heard all that this one has said, or are slow to."""

    async def catch_up(self) -> None:
        """Returns once this node knows of every game that any node has opened."""

    async def drain(self) -> None:
        """Before a stop: hand the games to other nodes, so that no hand is interrupted."""

    async def durable(self) -> None:
        """Returns once all that has been decided so far is stored."""
        await self._answered(self.room.when_durable)

    async def start(self) -> None:
        await self._recover()
        self._running = asyncio.create_task(self._run())

    async def stop(self) -> None:
        await self.lead.hand_on()
        self._stopping = True
        self._work.set()
        await self._running
        self._writer.shutdown()

    async def open_game(self, terms: Published, *, by: int = 0, host: int = 0) -> int:
        """Gives the game's id once it is open. With a host it is a home game."""
        kind = kind_name(terms)
        game = await self._off_loop(lambda: self._store.new_game(kind, now_ms()))
        await self._answered(lambda reply: self.room.open_game(game, terms, by, host, reply))
        return game

    async def open_with_flights(self, final: Staged, flights: Sequence[Staged], *, by: int) -> int:
        """In one commit, and all or none: a final would wait for ever for a missing flight."""
        kind = kind_name(final)
        numbers = await self._off_loop(
            lambda: [self._store.new_game(kind, now_ms()) for _ in (final, *flights)]
        )
        answers: list[Refusal | None] = []
        self.room.open_game(numbers[0], final, by, 0, answers.append)
        for number, flight in zip(numbers[1:], flights, strict=True):
            self.room.open_game(number, as_flight_of(numbers[0], flight), by, 0, answers.append)
        if not all(self.room.game(number) or number in self.room.venue for number in numbers):
            for number, command in product(reversed(numbers), calling_off(final)):
                self.room.submit((number, 0), ROOM, command)
        await self.durable()
        for refusal in filter(None, answers):
            raise refusal
        return numbers[0]

    async def submit(
        self, table: TableKey, actor: Actor, command: Command, command_id: str = ""
    ) -> None:
        """Returns once the command is durable, or raises its refusal."""
        await self._answered(
            lambda reply: self.room.submit(table, actor, command, command_id, reply)
        )

    async def read(self, look: Callable[[Mapping[int, CashGame]], T]) -> T:
        """What `look` makes of the open games, held back until all that it saw is durable.

        It is given the cash games, and may look at `room.tournaments` too.
        """
        seen = look(self.room.games)
        await self.durable()
        return seen

    async def _answered(self, ask: Callable[[Callable[[Refusal | None], None]], None]) -> None:
        answer: asyncio.Future[Refusal | None] = asyncio.get_running_loop().create_future()

        def reply(refusal: Refusal | None) -> None:
            if not answer.done():
                answer.set_result(refusal)

        ask(reply)
        if refusal := await answer:
            raise refusal

    async def _off_loop(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._writer, job)

    async def _run(self) -> None:
        loop, looked_at = asyncio.get_running_loop(), now_ms()
        while not self._stopping:
            self._work.clear()
            before, looked_at = looked_at, now_ms()
            if is_lapse(before, looked_at):
                gap = (looked_at - before) / 1000
                log.warning("The room stalled or its clock jumped (%+.0f s); games resume", gap)
                await self._reload()
                looked_at = now_ms()
                continue
            try:
                self._wake()
                if await self._commit():
                    continue
            except Exception:
                log.exception("A commit failed; the games go back to what is stored")
                self.vitals.failed_commits += 1
                self._last_commit_failed = True
                await self._reload()
                looked_at = now_ms()
                continue
            deadline = self.room.next_deadline()
            wait_ms = PULSE_MS if deadline is None else min(PULSE_MS, max(1, deadline - now_ms()))
            timer = loop.call_later(wait_ms / 1000, self._work.set)
            await self._work.wait()
            timer.cancel()
        await self._commit()

    async def _commit(self) -> bool:
        batch = self.room.take_batch()
        if batch is None:
            return False
        began, vitals = time.monotonic(), self.vitals
        held = await self._off_loop(lambda: self._store.commit(batch))
        self._last_commit_failed = False
        vitals.hands += sum(fold.hand is not None for fold in batch.folds)
        vitals.on_commit(time.monotonic() - began, len(batch.entries))
        self.room.committed(held)
        if len(batch.entries) > 1:
            self._busy_until = began + BUSY_FOR_SECONDS
        rest = began + BUSY_COMMIT_SECONDS - time.monotonic()
        if began < self._busy_until and rest > 0:
            await asyncio.sleep(rest)
        return True

    def _wake(self) -> None:
        self.room.wake()

    async def _recover(self) -> None:
        self.room.recover()
        self.lead.take()

    def _fail(self) -> None:
        self.room.failed()

    async def _reload(self) -> None:
        self._fail()
        while not self._stopping:
            await asyncio.sleep(RETRY_SECONDS)
            try:
                await self._recover()
                self.room.try_the_store()
                return
            except Exception:
                log.exception("The store cannot be read yet")
                self._fail()
