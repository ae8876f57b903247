"""One WebSocket on the wire: the pace at which it is read, and whether its client is still there.

It extends uvicorn's protocol, because ASGI shows an application neither a client's pings and
fragments nor what waits to be sent, and because a write through ASGI needs a task of its own.
"""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, ClassVar

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.protocol import State

from floorman.web.sockets.alarms import Alarms
from floorman.web.sockets.framing import PING, is_lone_pong, lone_text, size_on_wire
from floorman.web.sockets.messages import MAX_MESSAGE_BYTES
from floorman.web.sockets.outlet import MAX_UNSENT_BYTES, Outlet

PING_SECONDS = 10
"""A silent client is pinged after this long, and given up after as long again."""
READS_AT_ONCE = 600
READS_A_SECOND = 100
"""A read is a frame of any kind, or `MAX_MESSAGE_BYTES` of a large one. The rest wait."""
FLOOD_READS_A_SECOND = 10
"""For the rest of its life, once a socket has had to wait. No page comes near that."""
MAX_BULKY = 32
"""Sockets that are part of the way through a message too large to obey, which holds memory."""

_SLICE_BYTES = 1024
_QUEUED = 100
_READS_OF_A_SHORT_FRAME = 1 + _SLICE_BYTES / MAX_MESSAGE_BYTES
_BURST_SECONDS = READS_AT_ONCE / READS_A_SECOND
_BULK_BYTES = 4 * MAX_MESSAGE_BYTES
_SYSTEM_BUFFER_BYTES = 64 * 1024
_EXTENSION = "floorman.line"

Hear = Callable[[bytes], Awaitable[None] | None]
"""Takes a message. If it gives something to wait for, later messages wait too."""


class Line(WebSocketsSansIOProtocol):
    # What every message needs, some of it uvicorn's, lies together.
    __slots__ = (
        "_alarm",
        "_hear",
        "_heard_at",
        "_heard_before",
        "_is_between_messages",
        "_is_pinged",
        "_reads_a_second",
        "_rested_at",
        "close_sent",
        "loop",
        "transport",
    )
    _bulky: ClassVar[set["Line"]] = set()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._unread = memoryview(b"")
        self._unfinished_bytes = 0
        self._bytes_into_frame = 0
        """What the library holds of an unfinished frame, or more."""
        self._hear: Hear | None = None
        """Set while the listener is idle."""
        self._is_between_messages = False
        """None is in the queue, and none has been begun."""
        self._being_heard: Awaitable[None] | None = None
        """What is left to do for the first message in the queue, if it was heard as it came."""
        self._rested_at = 0.0
        self._reads_a_second = READS_A_SECOND
        self._heard_at = self._heard_before = self.loop.time()
        self._alarm, self._is_pinged = 0, False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.outlet = Outlet(self.loop, self.transport)
        # The system would otherwise keep megabytes for a client that floods or stalls.
        with suppress(OSError):
            for buffer in socket.SO_SNDBUF, socket.SO_RCVBUF:
                held = transport.get_extra_info("socket")
                held.setsockopt(socket.SOL_SOCKET, buffer, _SYSTEM_BUFFER_BYTES)

    def connection_lost(self, exc: Exception | None) -> None:
        self._bulky.discard(self)
        self._unread = memoryview(b"")
        super().connection_lost(exc)
        # This and the next undo cycles, which would keep it until a full collection.
        self.conn.parser.close()

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        self.scope["extensions"].clear()

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][_EXTENSION] = {"line": self}

    # Closing.

    def shutdown(self) -> None:
        self.outlet.shut()
        super().shutdown()

    async def send(self, message: Any) -> None:
        if message["type"] == "websocket.close":
            self.outlet.shut()
        await super().send(message)

    def close(self, code: int, reason: str = "") -> None:
        self.outlet.shut()
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.conn.send_close(code, reason)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.close_timer = self.loop.call_later(self.close_timeout, self.transport.abort)
            self.queue.put_nowait({"type": "websocket.disconnect", "code": code})

    # Reading.

    async def listen(self, hear: Hear) -> None:
        """Returns once the socket has closed."""
        while True:
            self._hear = hear
            self._note_place()
            try:
                event = await self.queue.get()
            finally:
                self._hear = None
            if event["type"] != "websocket.receive":
                return
            rest, self._being_heard = self._being_heard or hear(event["bytes"] or b""), None
            if rest:
                await rest
            # Frames that came together would otherwise keep every other socket waiting.
            if not self.queue.empty():
                await asyncio.sleep(0)

    def data_received(self, data: bytes) -> None:
        now = self.loop.time()
        is_idle = self._is_between_messages and not self.close_sent
        if len(data) > _SLICE_BYTES or self._rested_at > now + _BURST_SECONDS:
            self._unread = memoryview(data)
            self.transport.pause_reading()
            self._read_on()
        elif is_idle and self._hear and (text := lone_text(data)):
            # Nearly every message comes so. Waking the listener's task would cost a tenth more.
            self._count_reads(_READS_OF_A_SHORT_FRAME, now)
            try:
                rest = self._hear(text)
            except Exception as fault:
                # The application must answer it, as by closing with "try again later".
                rest = _raising(fault)
            if rest:
                self._being_heard, self._is_between_messages = rest, False
                self.queue.put_nowait({"type": "websocket.receive", "bytes": text})
        elif is_idle and is_lone_pong(data):
            self._count_reads(_READS_OF_A_SHORT_FRAME, now)
        else:
            self._parse(data)

    def _note_place(self) -> None:
        in_one = self._bytes_into_frame or self.conn.current_size is not None
        self._is_between_messages = not in_one and self.queue.empty()

    def _read_on(self) -> None:
        """A slice to each turn of the loop, so that other sockets are served in between."""
        if self.transport.is_closing():
            return
        if wait := self._wait_seconds(self.loop.time()):
            self._reads_a_second = FLOOD_READS_A_SECOND
        # Dropping a client that is ahead of us would let it come back with a new allowance.
        if wait or self.queue.qsize() > _QUEUED:
            self.loop.call_later(wait or 0.05, self._read_on)
            return
        piece, self._unread = self._unread[:_SLICE_BYTES], self._unread[_SLICE_BYTES:]
        self._parse(bytes(piece))
        if self._unread:
            self.loop.call_soon(self._read_on)
        elif not self.transport.is_closing():
            self._unread = memoryview(b"")
            self.transport.resume_reading()

    def _wait_seconds(self, now: float) -> float:
        owed = self._rested_at - now - _BURST_SECONDS
        return max(owed, 0.05) if owed > 0 else 0

    def _count_reads(self, reads: float, now: float) -> None:
        self._heard_at = now
        self._rested_at = max(self._rested_at, now) + reads / self._reads_a_second

    def _parse(self, data: bytes) -> None:
        self._unfinished_bytes += len(data)
        self.conn.receive_data(data)
        if self.handshake_initiated:
            frames = (event for event in self.conn.events if isinstance(event, Frame))
            self._bytes_into_frame += len(data) - sum(map(size_on_wire, frames))
        reads = len(self.conn.events) + max(len(data), _SLICE_BYTES) / MAX_MESSAGE_BYTES
        self._count_reads(reads, self.loop.time())
        if self.conn.parser_exc is not None:
            self.handle_parser_exception()
        elif self.conn.handshake_exc is not None and not self.handshake_initiated:
            self.handle_handshake_exception()
        else:
            self._check_bulk()
            self.handle_events()
        self._note_place()

    def _check_bulk(self) -> None:
        if self.conn.events and self.conn.current_size is None:
            self._unfinished_bytes = 0
            self._bulky.discard(self)
        elif self._unfinished_bytes > _BULK_BYTES:
            self._bulky.add(self)
            if len(self._bulky) > MAX_BULKY:
                self._bulky.remove(self)
                self.transport.abort()

    def handle_cont(self, event: Frame) -> None:
        # Empty fragments count toward no limit of size, so none may be kept.
        if event.data or event.fin:
            super().handle_cont(event)

    def handle_ping(self) -> None:
        super().handle_ping()
        if self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self.transport.abort()

    def send_receive_event_to_app(self) -> None:
        """Text goes on as bytes too, which is how it is parsed."""
        message, self.frames = b"".join(self.frames), []
        if len(message) > 2 * MAX_MESSAGE_BYTES:
            # It will be refused, for which its ends are enough.
            message = message[:MAX_MESSAGE_BYTES] + message[-MAX_MESSAGE_BYTES:]
        if self.queue.qsize() > READS_AT_ONCE:
            self.transport.abort()
        elif not self.close_sent:
            self.queue.put_nowait({"type": "websocket.receive", "bytes": message})

    # A client that has vanished.

    def start_keepalive(self) -> None:
        self._is_pinged = False
        self._check_at(self._heard_at + PING_SECONDS)

    def stop_keepalive(self) -> None:
        self._alarms.cancel(self, self._alarm)

    def _check_at(self, at: float) -> None:
        self._alarm, self._heard_before = self._alarms.set(self.loop, self, at), self._heard_at

    def _check(self) -> None:
        if self._heard_at != self._heard_before:
            self.start_keepalive()
        elif self._is_pinged:
            # Closing would wait for ever to send what the client has not read.
            self.transport.abort()
        else:
            if not (self.close_sent or self.transport.is_closing()):
                self.transport.write(PING)
            self._is_pinged = True
            self._check_at(self.loop.time() + PING_SECONDS)

    _alarms: ClassVar[Alarms["Line"]] = Alarms(_check)


async def _raising(fault: Exception) -> None:
    raise fault


def line_of(socket: WebSocket) -> Line:
    line: Line = socket.scope["extensions"][_EXTENSION]["line"]
    return line
