"""Puts each change that staff ask for in the staff log, so that no route has to."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from floorman.office.deeds import deed_by, safe_details
from floorman.store import staff_log
from floorman.web.visit import Visit

P = ParamSpec("P")
T = TypeVar("T")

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
            if succeeds and hasattr(state, "visit") and _is_staffs_work(state.visit):
                await state.visit.office.deeds.record(_deed_of(state.visit))
            await send(message)

        await self._app(scope, receive, log_then_send)


async def write_witnessed(
    visit: Visit, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
) -> T:
    """As `office.write`, with the line in the same transaction, so that no crash parts the two.

    For changes to money, roles, ways in and sanctions, on a route that `needs` a power.
    """

    def with_its_line(connection: Connection) -> T:
        done = job(connection, *args, **kwargs)
        staff_log.append(connection, _deed_of(visit))
        return done

    done = await visit.office.write(with_its_line)
    visit.as_staff = False
    return done


def _is_staffs_work(visit: Visit) -> bool:
    unguarded = f"{visit.request.scope['path']}/".startswith(_CHECKED_BY_THE_ROUTE)
    return bool(visit.member and visit.member.staff and (visit.as_staff or unguarded))


def _deed_of(visit: Visit) -> staff_log.Deed:
    scope = visit.request.scope
    path = scope["path"]
    for value in map(str, visit.request.path_params.values()):
        if len(value) >= _SHORTEST_TOKEN:
            path = path.replace(value, "…")
    steps = path.split("/")
    area = steps[2] if steps[1] in ("office", "api") and len(steps) > 2 else steps[1]
    return deed_by(visit.me, area, scope["endpoint"].__name__, path, safe_details(visit.posted))
