"""What every request passes first: its origin and its size. It also sets the browser's rules."""

import re
from contextlib import ExitStack

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from floorman.refusal import Refusal
from floorman.web import api
from floorman.web.errors import answer_error
from floorman.web.site import site_of
from floorman.web.uploads import Uploads, too_large
from floorman.web.visit import MAX_FIELDS, SignInFirst

_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; connect-src 'self'"
)
_PERMISSIONS = (
    "camera=(), microphone=(), geolocation=(), display-capture=(), payment=(), usb=(), "
    "fullscreen=(self), screen-wake-lock=(self)"
)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._uploads = Uploads()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._http(Request(scope), receive, send)
        elif scope["type"] == "websocket" and not _is_from_here(HTTPConnection(scope)):
            await send({"type": "websocket.close", "code": 1008})
        else:
            await self._app(scope, receive, send)

    async def _http(self, request: Request, receive: Receive, send: Send) -> None:
        most = received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                raise too_large(most)
            return message

        async def send_with_rules(message: Message) -> None:
            if message["type"] == "http.response.start":
                _set_rules(request, MutableHeaders(scope=message))
            await send(message)

        app = self._app
        with ExitStack() as arriving:
            try:
                most = arriving.enter_context(self._uploads.allowing(request))
                _check(request)
            except (Refusal, SignInFirst) as error:
                app = await answer_error(request, error)
            await app(request.scope, receive_within_limit, send_with_rules)


async def answer_fault(request: Request, error: Exception) -> Response:
    """Starlette answers an unexpected error from outside the guard."""
    response = await answer_error(request, error)
    _set_rules(request, response.headers)
    return response


def _check(request: Request) -> None:
    if request.scope["query_string"].count(b"&") >= MAX_FIELDS:
        raise Refusal("too_large", f"An address has at most {MAX_FIELDS:,} parameters.")
    if _writes_by_cookie(request) and not _is_from_here(request):
        reason = "That came from another site. Behind a proxy, the room needs --public-url."
        raise Refusal("forbidden", reason)


def _writes_by_cookie(request: Request) -> bool:
    by_token = request.scope["path"].startswith(f"{api.PREFIX}/")
    return request.method not in ("GET", "HEAD") and not by_token


def _is_from_here(connection: HTTPConnection) -> bool:
    """A browser always names the origin of a POST or a socket. A script need not."""
    host = connection.headers.get("host")
    ours = (None, f"http://{host}", f"https://{host}", site_of(connection).public_url)
    return connection.headers.get("origin") in ours


def _set_rules(request: Request, headers: MutableHeaders) -> None:
    host = request.headers.get("host", "")
    # Older Safari does not count a socket as 'self'.
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) else ""
    headers.setdefault("Content-Security-Policy", _POLICY + sockets)
    headers.setdefault("X-Content-Type-Options", "nosniff")
    headers.setdefault("Referrer-Policy", "same-origin")
    headers.setdefault("Permissions-Policy", _PERMISSIONS)
    headers.setdefault("Cross-Origin-Opener-Policy", "same-origin")
    if (site_of(request).public_url or "").startswith("https://"):
        headers.setdefault("Strict-Transport-Security", "max-age=31536000")
    headers.setdefault("Cache-Control", "no-cache" if "etag" in headers else "no-store")
