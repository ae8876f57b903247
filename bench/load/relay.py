"""The room's web stack with no poker and no database: each action goes to all at its table.

With --plain it is uvicorn and Starlette as they come. Without, it has the room's own `Line`.
"""

import argparse
import gc
from collections import defaultdict
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from bench.load.rooms import SEATS
from floorman.web.sockets.frames import CUT_OFF_BYTES
from floorman.web.sockets.line import PING_SECONDS, Line, line_of

_UPDATE = '{"type":"update","fresh":true,"table":{"hand":{"number":1,"turn":%d}},"pad":"%s","you":'
_TO_ACT, _WAITING = '{"options":{"call":0}}}', "{}}"
_DONE = '{"type":"done","id":"01234567890123456789"}'


class Relay:
    def __init__(self, update_bytes: int, *, plain: bool) -> None:
        self._padding = "x" * (update_bytes - len(_UPDATE))
        self._plain = plain
        self._tables: defaultdict[str, list[WebSocket]] = defaultdict(list)
        self._lines: dict[int, Line] = {}
        self._turns: defaultdict[str, int] = defaultdict(int)

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        if not self._plain:
            self._lines[id(socket)] = line_of(socket)
        with suppress(WebSocketDisconnect):
            watch, _ping = await socket.receive(), await socket.receive()
            name = watch.get("text") or watch["bytes"]
            self._tables[name].append(socket)
            if len(self._tables[name]) == SEATS:
                await self._pass_on(name)
            while (await socket.receive())["type"] == "websocket.receive":
                await self._pass_on(name, socket)

    async def _pass_on(self, name: str, sender: WebSocket | None = None) -> None:
        turn = self._turns[name] = self._turns[name] + 1
        public = _UPDATE % (turn, self._padding)
        sends = [
            (socket, public + (_TO_ACT if seat == turn % SEATS else _WAITING))
            for seat, socket in enumerate(self._tables[name])
        ]
        for socket, text in [*sends, (sender, _DONE)] if sender else sends:
            if self._plain:
                await socket.send_text(text)
            else:
                self._lines[id(socket)].write(text.encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--bytes", type=int, required=True)
    parser.add_argument("--plain", action="store_true")
    given = parser.parse_args()
    relay = Relay(given.bytes, plain=given.plain)
    routes = [Route("/healthz", PlainTextResponse("ok")), WebSocketRoute("/ws", relay.serve)]
    # It makes no garbage in cycles, and the room's collector is tuned too.
    gc.disable()
    uvicorn.run(
        Starlette(routes=routes),
        port=given.port,
        lifespan="off",
        log_level="warning",
        ws="auto" if given.plain else Line,
        ws_per_message_deflate=False,
        ws_max_size=CUT_OFF_BYTES,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
    )


if __name__ == "__main__":
    main()
