"""A change is answered once every node has heard of it: the next request may go to any."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from floorman.runtime.live import LiveRoom


class InStep:
    def __init__(self, app: ASGIApp, live: LiveRoom) -> None:
        self._app = app
        self._live = live

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_once_heard(message: Message) -> None:
            if message["type"] == "http.response.start":
                await self._live.be_heard()
            await send(message)

        changes = scope["type"] == "http" and scope["method"] not in ("GET", "HEAD")
        await self._app(scope, receive, send_once_heard if changes else send)
