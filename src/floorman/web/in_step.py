"""A change is answered once every node has heard of it: the next request may go to any."""

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from floorman.web.site import site_of


class InStep:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_once_heard(message: Message) -> None:
            if message["type"] == "http.response.start":
                await site_of(HTTPConnection(scope)).office.live.be_heard()
            await send(message)

        changes = scope["type"] == "http" and scope["method"] not in ("GET", "HEAD")
        await self._app(scope, receive, send_once_heard if changes else send)
