"""A refusal or a fault, as a page for a person or as JSON for a script."""

import logging
from contextlib import suppress
from urllib.parse import quote

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from floorman.refusal import Refusal
from floorman.rules.wording import marked
from floorman.web.rendering import STATUS
from floorman.web.sockets.gate import TRY_LATER
from floorman.web.visit import SECURITY, AuthenticatorFirst, SignInFirst, Visit, as_json, redirect

EXPECTED = (
    Refusal,
    SignInFirst,
    AuthenticatorFirst,
    HTTPException,
    RequestValidationError,
    ClientDisconnect,
)

_HEADINGS = {
    403: "This door is closed",
    404: "Nothing dealt here",
    413: "That is too much",
    429: "One moment",
    500: "A misdeal",
    503: "One moment",
}
_PASSING = (429, 500, 503)

log = logging.getLogger(__name__)


async def answer_outage(request: Request | WebSocket, outage: Exception) -> Response | None:
    log.error("A request was turned away", exc_info=outage)
    if isinstance(request, WebSocket):
        with suppress(WebSocketDisconnect, RuntimeError):
            await request.close(TRY_LATER)
        return None
    reason = marked("The room cannot reach its database. Try again in a moment.")
    if request.method not in ("GET", "HEAD"):
        reason = marked("The room cannot reach its database. Check later if this went through.")
    if request.scope["path"].startswith("/api/"):
        response = as_json({"code": "unavailable", "reason": reason}, 503)
    else:
        response = _page(Visit(request, database_down=True), 503, reason)
    response.headers["Retry-After"] = "5"
    return response


async def answer_error(request: Request, error: Exception) -> Response:
    for_script = request.scope["path"].startswith("/api/")
    status = None
    match error:
        case Refusal():
            refusal = error
        case SignInFirst() if for_script:
            status, refusal = 401, Refusal("forbidden", "Sign in first.")
        case SignInFirst() if request.method == "GET":
            wanted = f"{request.url.path}?{request.url.query}".removesuffix("?")
            return redirect(f"/sign-in?next={quote(wanted)}")
        case SignInFirst():
            return redirect("/sign-in")
        case AuthenticatorFirst():
            return redirect(SECURITY)
        case HTTPException(status_code=404):
            refusal = Refusal("not_found", "There is no page at this address.")
        case HTTPException():
            status, refusal = (
                error.status_code,
                Refusal("malformed", f"{error.detail}".rstrip(".") + "."),
            )
        case RequestValidationError():
            fault = error.errors()[0]
            refusal = Refusal("malformed", f"{fault['loc'][-1]}: {fault['msg']}.")
        case ClientDisconnect():
            refusal = Refusal("malformed", "The request was cut short.")
        case _:
            status = 500
            refusal = Refusal("unavailable", "Something went wrong on our side, and is in the log.")
    status = status or STATUS[refusal.code]
    if for_script:
        response = as_json({"code": refusal.code, "reason": refusal.reason}, status)
    else:
        response = _page(Visit(request), status, refusal.reason)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _page(visit: Visit, status: int, reason: str) -> Response:
    return visit.page(
        "error.html",
        status,
        title=_HEADINGS.get(status, "That did not go through"),
        status=status,
        reason=reason,
        may_retry=status in _PASSING and visit.request.scope.get("method") == "GET",
    )
