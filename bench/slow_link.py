"""A slow network in front of a local server: every byte is late, and all share one line."""

import asyncio
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

PACKET_BYTES = 1460


class _Direction:
    def __init__(self, delay_seconds: float, bits_a_second: int) -> None:
        self._delay_seconds, self._bits_a_second = delay_seconds, bits_a_second
        self._free_at = 0.0

    async def carry(self, source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while packet := await source.read(PACKET_BYTES):
                self._free_at = max(self._free_at, loop.time())
                self._free_at += len(packet) * 8 / self._bits_a_second
                loop.call_at(self._free_at + self._delay_seconds, _deliver, target, packet)
        await asyncio.sleep(max(0, self._free_at - loop.time()) + self._delay_seconds)
        target.close()


def _deliver(target: asyncio.StreamWriter, packet: bytes) -> None:
    if not target.is_closing():
        target.write(packet)


@contextmanager
def slow_link(port: int, round_trip_ms: int, down_bits: int, up_bits: int) -> Iterator[str]:
    """Its URL. Unlike a browser's own throttle, it charges each new connection a round trip."""
    down, up = (_Direction(round_trip_ms / 2000, bits) for bits in (down_bits, up_bits))

    async def relay(from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(round_trip_ms / 1000)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(
                up.carry(from_client, to_server), down.carry(from_server, to_client)
            )

    async def serve() -> None:
        server = await asyncio.start_server(relay, sock=listener)
        await asyncio.to_thread(done.wait)
        server.close()

    listener, done = socket.create_server(("127.0.0.1", 0)), threading.Event()
    thread = threading.Thread(target=asyncio.run, args=[serve()])
    thread.start()
    try:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    finally:
        done.set()
        thread.join()
