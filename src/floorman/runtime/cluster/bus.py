"""Core NATS as a bus. It delivers at most once, and nothing here tries to do better."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error as NatsError

from floorman.refusal import Refusal
from floorman.runtime.cluster.parcels import PARCEL_BYTES

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.25
PATIENCE_SECONDS = 2
MAX_QUEUED = 10_000
LEAST_PAYLOAD_BYTES = 2 * PARCEL_BYTES

_TROUBLE = (NatsError, OSError, TimeoutError)


class Bus:
    """The client's own reconnection gives up for good on some errors, so this makes a new one."""

    def __init__(self, servers: list[str], subject: str, hear: Callable[[bytes], None]) -> None:
        self._servers = servers
        self._subject = subject
        self._hear = hear
        self._client = Client()
        self._queue: asyncio.Queue[bytes] = asyncio.Queue(MAX_QUEUED)
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def is_connected(self) -> bool:
        return self._client.is_connected

    async def open(self) -> None:
        try:
            await self._connect()
        except _TROUBLE as error:
            where = ", ".join(urlsplit(url).netloc.rpartition("@")[2] for url in self._servers)
            cause = str(error).removeprefix("nats: ") or "no answer"
            raise Refusal("unavailable", f"NATS at {where} cannot be used: {cause}.") from None
        self._tasks = [asyncio.create_task(job()) for job in (self._write, self._stay_connected)]

    def send(self, parcel: bytes) -> None:
        with suppress(asyncio.QueueFull):
            self._queue.put_nowait(parcel)

    async def flush(self) -> None:
        with suppress(*_TROUBLE):
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._queue.join()
                await _round_trip(self._client)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await _hang_up(self._client)

    async def _connect(self) -> None:
        errors: list[Exception] = []

        async def note(error: Exception) -> None:
            errors[:] = [error]

        async def receive(message: Msg) -> None:
            self._hear(message.data)

        client = Client()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS * len(self._servers) + 1):
                await client.connect(
                    self._servers,
                    name="floorman",
                    error_cb=note,
                    no_echo=True,
                    allow_reconnect=False,
                    max_reconnect_attempts=1,
                    reconnect_time_wait=0,
                    connect_timeout=PATIENCE_SECONDS,
                    ping_interval=PATIENCE_SECONDS,
                    max_outstanding_pings=3,
                )
                errors.clear()
                await client.subscribe(self._subject, cb=receive)
                # A server that forbids the subject says so, but stays connected.
                await client.publish(self._subject, b"")
                await _round_trip(client)
            if client.max_payload < LEAST_PAYLOAD_BYTES:
                raise NatsError(f"its max_payload must be {LEAST_PAYLOAD_BYTES // 1024}KB or more")
            if errors:
                raise errors[0]
        except _TROUBLE as error:
            await _hang_up(client)
            raise (errors[0] if errors else error) from None
        self._client = client

    async def _stay_connected(self) -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            if self.is_connected:
                continue
            log.warning("NATS has gone: games on other nodes cannot be reached from here")
            await _hang_up(self._client)
            while not self.is_connected:
                with suppress(Exception):
                    await self._connect()
                await asyncio.sleep(RETRY_SECONDS)
            log.info("NATS is back")

    async def _write(self) -> None:
        while True:
            parcel = await self._queue.get()
            with suppress(*_TROUBLE):
                if self.is_connected:
                    async with asyncio.timeout(PATIENCE_SECONDS):
                        await self._client.publish(self._subject, parcel)
            self._queue.task_done()


async def _round_trip(client: Client) -> None:
    """The client's first ping may overtake what it has not yet written."""
    await client.flush()
    await client.flush()


async def _hang_up(client: Client) -> None:
    with suppress(Exception):
        async with asyncio.timeout(PATIENCE_SECONDS):
            await client.close()
