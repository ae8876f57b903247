"""A WebSocket client lean enough for one core to be ten thousand people."""

import asyncio
from random import random
from typing import cast

from floorman.web.visit import COOKIE

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
_PATIENCE_SECONDS, _LONGEST_BACKOFF_SECONDS = 5, 8


def handshake(port: int, token: str) -> bytes:
    return (
        f"GET /ws HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nAccept-Language: en-GB,en;q=0.9\r\n"
        "User-Agent: Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130 Mobile\r\n"
        f"Accept-Encoding: gzip, deflate\r\nCache-Control: no-cache\r\n"
        f"Cookie: {COOKIE}={token}\r\n\r\n"
    ).encode()


def framed(payload: bytes, opcode: int = TEXT) -> bytes:
    """Under a mask of noughts, which costs the server the same as any other."""
    size = len(payload)
    if size < 126:
        length = bytes([0x80 | size])
    else:
        length = b"\xfe" + size.to_bytes(2) if size < 1 << 16 else b"\xff" + size.to_bytes(8)
    return bytes([0x80 | opcode]) + length + bytes(4) + payload


class Client:
    """It comes back by itself, with the patience and the pauses of the page's own script."""

    def __init__(self, port: int, token: str) -> None:
        self.port, self.token = port, token
        self.transport: asyncio.Transport | None = None
        self.drops = 0
        self._failures = 0
        self._life: asyncio.Task[None] | None = None

    def opened(self) -> None:
        raise NotImplementedError

    def heard(self, message: bytes) -> None:
        raise NotImplementedError

    def lost(self) -> None:
        pass

    def send(self, message: bytes) -> None:
        if self.transport and not self.transport.is_closing():
            self.transport.write(framed(message))

    def connect(self) -> None:
        self._life = asyncio.create_task(self._keep_connected())

    def leave(self) -> None:
        if self._life:
            self._life.cancel()
        if self.transport:
            self.transport.abort()

    async def _keep_connected(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            socket = _Socket(self)
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS * min(3, 1 + self._failures)):
                    await loop.create_connection(socket.itself, "127.0.0.1", self.port)
                    await socket.stirred.wait()
                if not socket.closed.is_set():
                    self._failures = 0
                    await socket.closed.wait()
            except OSError:
                pass
            finally:
                socket.abandon()
            self.drops += 1
            self.lost()
            backoff = min(_LONGEST_BACKOFF_SECONDS, 0.25 * 2**self._failures)
            self._failures += 1
            await asyncio.sleep(backoff * (0.5 + random() / 2))


class _Socket(asyncio.Protocol):
    def __init__(self, client: Client) -> None:
        self.stirred, self.closed = asyncio.Event(), asyncio.Event()
        self._client = client
        self._transport: asyncio.Transport | None = None
        self._rest = b""
        self._is_open = self._has_heard = False

    def itself(self) -> "_Socket":
        return self

    def abandon(self) -> None:
        if self._transport:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.write(handshake(self._client.port, self._client.token))

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()
        self.stirred.set()

    def data_received(self, data: bytes) -> None:
        assert self._transport
        if self._rest:
            data = self._rest + data
        at, end = 0, len(data)
        if not self._is_open:
            if b"\r\n\r\n" not in data:
                self._rest = data
                return
            assert data.startswith(b"HTTP/1.1 101"), data
            at, self._is_open = data.index(b"\r\n\r\n") + 4, True
            self._client.transport = self._transport
            self._client.opened()
        while at + 2 <= end:
            start, size = at + 2, data[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > end:
                break
            opcode, at = data[at] & 15, start + size
            if opcode == TEXT:
                if not self._has_heard:
                    self._has_heard = True
                    self.stirred.set()
                self._client.heard(data[start:at])
            elif opcode == PING:
                self._transport.write(framed(data[start:at], PONG))
            elif opcode == CLOSE:
                self._transport.abort()
        self._rest = data[at:]
