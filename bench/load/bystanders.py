"""Spectators, or ill-mannered clients, in a process of their own beside the generator.

It runs at the lowest priority, so that its reading does not count as the players' delay.
"""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Literal

import uvloop
from msgspec import Struct, json

from bench.load.client import PING, Client, framed, handshake
from bench.load.crowd import until

NUISANCES = 7


class Orders(Struct):
    kind: Literal["spectators", "nuisances"]
    port: int
    table: str
    tokens: list[str]


@asynccontextmanager
async def beside(orders: Orders) -> AsyncIterator[None]:
    """They are at the table when the block begins."""
    pipe = asyncio.subprocess.PIPE
    command = (sys.executable, "-m", "bench.load.bystanders")
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
    assert process.stdin
    assert process.stdout
    try:
        process.stdin.write(json.encode(orders) + b"\n")
        if not await process.stdout.readline():
            raise RuntimeError(f"The {orders.kind} did not arrive")
        yield
        if process.returncode is not None:
            raise RuntimeError(f"The {orders.kind} did not stay")
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


class _Spectator(Client):
    arrived = 0

    def __init__(self, port: int, token: str, watch: bytes) -> None:
        super().__init__(port, token)
        self._watch, self._has_arrived = watch, False

    def opened(self) -> None:
        self.send(self._watch)

    def heard(self, message: bytes) -> None:
        if not self._has_arrived and message.startswith(b'{"type":"update"'):
            self._has_arrived = True
            _Spectator.arrived += 1

    def lost(self) -> None:
        if self._has_arrived:
            sys.exit("A spectator was dropped.")


async def _spectate(orders: Orders, watch: bytes) -> None:
    spectators: list[_Spectator] = []
    for token in orders.tokens:
        spectators.append(_Spectator(orders.port, token, watch))
        spectators[-1].connect()
        await until(lambda: len(spectators) - _Spectator.arrived < 100)
    await until(lambda: _Spectator.arrived == len(spectators))
    print("ready", flush=True)
    os.nice(19)
    await asyncio.Future()


async def _pester(port: int, token: str, flood: bytes, *, reads: bool = True) -> None:
    """Sends as fast as the room will take it, and comes straight back if it is dropped."""

    async def discard(reader: asyncio.StreamReader) -> None:
        with suppress(OSError):
            while reads and await reader.read(1 << 16):
                pass

    while True:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(handshake(port, token))
        with suppress(OSError, asyncio.IncompleteReadError):
            await reader.readuntil(b"\r\n\r\n")
            if not flood:
                writer.write(framed(b'{"type":"ping"}'))
                await reader.read(1)
            reading = asyncio.create_task(discard(reader))
            while flood:
                writer.write(flood)
                await writer.drain()
                await asyncio.sleep(0)
            reading.cancel()
        writer.transport.abort()


async def _be_nuisances(orders: Orders, watch: bytes) -> None:
    floods = [
        framed(b'{"type":"ping"}') * 1000,
        framed(b"", PING) * 1000,
        framed(b"[" * 4000),
        framed(b"x" * 1_000_000),
        framed(watch) * 100,
        b"",
    ]
    stalled, *tokens = orders.tokens
    print("ready", flush=True)
    await asyncio.gather(
        _pester(orders.port, stalled, framed(watch) * 100, reads=False),
        *(_pester(orders.port, *each) for each in zip(tokens, floods, strict=True)),
    )


if __name__ == "__main__":
    given = json.decode(sys.stdin.readline(), type=Orders)
    behave = _spectate if given.kind == "spectators" else _be_nuisances
    uvloop.run(behave(given, json.encode({"type": "watch", "table": given.table})))
