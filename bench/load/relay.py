"""The room's web stack with no poker and no database: each action goes to all at its table.

With --plain it is uvicorn and Starlette as they come. Without, it has the room's own `Line`.
"""

import argparse
import asyncio
import gc
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, Generic, TypeVar

import uvicorn
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from bench.load.rooms import SEATS
from floorman.web.huge_pages import LEAST_SOCKETS, keep_joining
from floorman.web.sockets.line import PING_SECONDS, Line, line_of
from floorman.web.sockets.messages import CUT_OFF_BYTES

Client = TypeVar("Client")

_UPDATE = '{"type":"update","fresh":true,"table":{"hand":{"number":1,"turn":%d}},"pad":"%s","you":'
_TO_ACT, _WAITING = '{"options":{"call":0}}}', "{}}"
_DONE = '{"type":"done","id":"01234567890123456789"}'


class Relay(Generic[Client]):
    """A client first names its table and pings. Each message after that is an action."""

    def __init__(self, update_bytes: int) -> None:
        self._padding = "x" * (update_bytes - len(_UPDATE))
        self._tables: defaultdict[object, list[Client]] = defaultdict(list)
        self._turns: defaultdict[object, int] = defaultdict(int)

    def seat(self, table: object, client: Client) -> list[tuple[Client, str]]:
        self._tables[table].append(client)
        return self._updates(table) if len(self._tables[table]) == SEATS else []

    def act(self, table: object, sender: Client) -> list[tuple[Client, str]]:
        return [*self._updates(table), (sender, _DONE)]

    def _updates(self, table: object) -> list[tuple[Client, str]]:
        turn = self._turns[table] = self._turns[table] + 1
        public = _UPDATE % (turn, self._padding)
        return [
            (client, public + (_TO_ACT if seat == turn % SEATS else _WAITING))
            for seat, client in enumerate(self._tables[table])
        ]


async def _serve_plainly(relay: Relay[WebSocket], socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        table, _ping = await socket.receive_text(), await socket.receive()
        sends = relay.seat(table, socket)
        while True:
            for client, text in sends:
                await client.send_text(text)
            if (await socket.receive())["type"] != "websocket.receive":
                return
            sends = relay.act(table, socket)


async def _serve_on_a_line(relay: Relay[Line], socket: WebSocket) -> None:
    def write(sends: list[tuple[Line, str]]) -> None:
        for client, text in sends:
            client.outlet.write(text.encode())

    await socket.accept()
    with suppress(WebSocketDisconnect):
        table, _ping = await socket.receive_bytes(), await socket.receive_bytes()
        line = line_of(socket)
        write(relay.seat(table, line))
        await line.listen(lambda _: write(relay.act(table, line)))


@asynccontextmanager
async def _in_huge_pages(_app: Starlette) -> AsyncIterator[None]:
    joining = asyncio.create_task(keep_joining(lambda: LEAST_SOCKETS))
    yield
    joining.cancel()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--bytes", type=int, required=True)
    parser.add_argument("--plain", action="store_true")
    given = parser.parse_args()
    relay = Relay[Any](given.bytes)
    serve = partial(_serve_plainly if given.plain else _serve_on_a_line, relay)
    routes = [Route("/healthz", PlainTextResponse("ok")), WebSocketRoute("/ws", serve)]
    # The room tunes its collector and its pages too. A relay makes no garbage in cycles.
    gc.disable()
    uvicorn.run(
        Starlette(routes=routes, lifespan=_in_huge_pages),
        port=given.port,
        log_level="warning",
        ws="auto" if given.plain else Line,
        ws_per_message_deflate=False,
        ws_max_size=CUT_OFF_BYTES,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
    )


if __name__ == "__main__":
    main()
