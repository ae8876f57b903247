"""A room on PostgreSQL, on a real clock. With NATS it is one node of several."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from floorman.refusal import Refusal
from floorman.runtime.cluster import bulletins
from floorman.runtime.cluster.bus import Bus
from floorman.runtime.cluster.heartbeat import Heartbeat
from floorman.runtime.cluster.link import Link
from floorman.runtime.cluster.parcels import Parcels
from floorman.runtime.cluster.rounds import Rounds
from floorman.runtime.cluster.shared_room import SharedRoom
from floorman.runtime.live import LiveRoom, now_ms
from floorman.store import codec
from floorman.store.database import Database
from floorman.store.leases import LEAD, Badge, LeasedStore, Ousted
from floorman.store.seal import Seal
from floorman.views.table import People

log = logging.getLogger(__name__)

T = TypeVar("T")

ROUND_SECONDS = 1
LEAST_ROUND_SECONDS = 0.02
DRAIN_SECONDS = 5
HEARING_SECONDS = 1


class LiveNode(LiveRoom):
    room: SharedRoom

    def __init__(
        self, database: Database, seal: Seal, people: People, place: str, nats: list[str]
    ) -> None:
        self._leased = LeasedStore(database, seal)
        super().__init__(self._leased, people)
        formats = f"{codec.FORMAT}.{bulletins.FORMAT}"
        connections = f"floorman-{secrets.token_hex(8)}"
        self._badge = Badge(place, connections, formats, alone=not nats)
        database.rename(connections)
        self._parcels = Parcels(seal)
        self._bus = Bus(nats, self._parcels.subject, self._hear) if nats else None
        self._chores = ThreadPoolExecutor(2, "rounds")
        self._link: Link | None = None
        self._rounds: Rounds | None = None
        self._heartbeat: Heartbeat | None = None
        self._making_rounds: asyncio.Task[None] | None = None
        self._round_wanted = asyncio.Event()
        self._next_round = asyncio.Event()
        """Set when a round that has not yet begun has ended."""
        self._sending: asyncio.Handle | None = None
        self._bulletin_came = asyncio.Event()
        self._fault: BaseException | None = None
        self._draining = False

    def _new_room(self, people: People) -> SharedRoom:
        return SharedRoom(self._store, people, now_ms, secrets.token_bytes, self._work.set)

    @property
    def is_shared(self) -> bool:
        return self._bus is not None

    @property
    def is_ready(self) -> bool:
        in_touch = self._bus is None or self._bus.is_connected
        return super().is_ready and in_touch and not self._draining

    def tell(self, tiding: bytes) -> None:
        if self._link and self._bus:
            self._link.post(bulletins.Tiding(tiding))

    async def be_heard(self) -> None:
        if (link := self._link) and self._bus and self._bus.is_connected:
            number = link.knock()
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARING_SECONDS):
                    while not link.all_have_heard(number):
                        self._bulletin_came.clear()
                        await self._bulletin_came.wait()

    async def catch_up(self) -> None:
        if self._rounds and self.room.is_up:
            self.wants_a_round()
            await self._next_round.wait()
        await self.durable()

    # Joining and leaving.

    async def start(self) -> None:
        if self._bus:
            await self._bus.open()
        try:
            await super().start()
        except BaseException:
            await self._leave()
            raise

    async def _recover(self) -> None:
        store, node = self._leased, secrets.randbits(62) + 1
        await self.aside(partial(store.join, node, self._badge, after_restart=not store.node))
        self._fault = None
        self._heartbeat = Heartbeat(partial(store.renew, node))
        self._link = Link(node, self.room, store.epochs, now_ms, self)
        self._rounds = rounds = Rounds(self._link, self.room, store, now_ms, self)
        self.room.begin(self._link)
        await rounds.take_stock()
        self.hear_tiding(None)
        self._making_rounds = asyncio.create_task(self._make_rounds(rounds, self._heartbeat))

    def _fail(self) -> None:
        self._end_life()
        super()._fail()

    def _end_life(self) -> None:
        link, self._link, self._rounds = self._link, None, None
        self.lead.give_up()
        self._next_round.set()
        self._next_round = asyncio.Event()
        if self._making_rounds:
            self._making_rounds.cancel()
        if self._heartbeat:
            self._heartbeat.stop()
        if link:
            link.errands.abandon()

    async def drain(self) -> None:
        self._draining = True
        with suppress(TimeoutError, Refusal):
            async with asyncio.timeout(DRAIN_SECONDS):
                while self._rounds and not self._rounds.is_drained:
                    await self.catch_up()
        if self._link and self._rounds and self._rounds.has_heirs:
            self._link.say_goodbye()

    async def stop(self) -> None:
        await super().stop()
        await self._leave()

    async def _leave(self) -> None:
        self._send()
        self._end_life()
        if self._bus:
            await self._bus.flush()
            await self._bus.close()
        try:
            await self.aside(partial(self._leased.leave, self._leased.node))
        except Exception as error:
            log.warning("This node's lease is left to run out: %s", type(error).__name__)
        self._chores.shutdown(wait=False)

    # The rounds.

    def _wake(self) -> None:
        """A node that was frozen must not time out the players who waited for it."""
        if self._fault or (self._heartbeat and self._heartbeat.has_lapsed):
            raise self._fault or Ousted("This node's lease has run out.")
        super()._wake()

    def _give_up(self, fault: BaseException) -> None:
        """The commit in hand must end first, so the room's own loop does the rest."""
        self._fault = fault
        self._work.set()

    async def _make_rounds(self, rounds: Rounds, heartbeat: Heartbeat) -> None:
        try:
            while True:
                self._round_wanted.clear()
                this_round, self._next_round = self._next_round, asyncio.Event()
                try:
                    if self._draining and rounds.stage != "draining":
                        await rounds.begin_draining()
                    await rounds.make()
                finally:
                    this_round.set()
                heartbeat.note_round()
                self._send()
                await asyncio.sleep(LEAST_ROUND_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(ROUND_SECONDS):
                        await self._round_wanted.wait()
        except Exception as error:
            self._give_up(error)

    def wants_a_round(self) -> None:
        self._round_wanted.set()

    async def aside(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._chores, job)

    def took_up(self, games: Collection[int], *, were_cut: bool) -> None:
        if LEAD in games:
            self.lead.take()
        self.on_games_taken_up(were_cut)

    async def step_down(self) -> None:
        await self.lead.hand_on()

    # The bus.

    def has_news(self) -> None:
        self._sending = self._sending or asyncio.get_running_loop().call_soon(self._send)

    def _send(self) -> None:
        self._sending = None
        bulletin = self._link and self._link.take_bulletin()
        if bulletin and self._bus:
            for parcel in self._parcels.wrap(bulletin):
                self._bus.send(parcel)

    def _hear(self, parcel: bytes) -> None:
        try:
            bulletin = self._parcels.unwrap(parcel)
            if bulletin and self._link:
                self._link.hear(bulletin)
                self._bulletin_came.set()
        except Exception as error:
            self._give_up(error)

    def hear_tiding(self, body: bytes | None) -> None:
        asyncio.get_running_loop().call_soon(self.on_tiding, body)
