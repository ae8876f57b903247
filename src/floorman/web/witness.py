"""Puts each change that staff ask for in the staff log, so that no route has to."""

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from floorman.office.deeds import safe_details
from floorman.web.visit import Visit

# Access here depends on the event or the group, so no `needs` guard marks these as staff's work.
_CHECKED_BY_THE_ROUTE = ("/live/", "/groups/")
_SHORTEST_TOKEN = 16


class Witness:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            await self._app(scope, receive, send)
            return
        state = Request(scope).state

        async def log_then_send(message: Message) -> None:
            succeeds = message["type"] == "http.response.start" and message["status"] < 400
            if succeeds and hasattr(state, "visit"):
                await _log(state.visit)
            await send(message)

        await self._app(scope, receive, log_then_send)


async def _log(visit: Visit) -> None:
    scope, member = visit.request.scope, visit.member
    path = scope["path"]
    if member and member.staff and (visit.as_staff or f"{path}/".startswith(_CHECKED_BY_THE_ROUTE)):
        for value in map(str, visit.request.path_params.values()):
            if len(value) >= _SHORTEST_TOKEN:
                path = path.replace(value, "…")
        steps = path.split("/")
        area = steps[2] if steps[1] == "office" and len(steps) > 2 else steps[1]
        action = scope["endpoint"].__name__
        await visit.office.deeds.record(member, area, action, path, safe_details(visit.posted))
