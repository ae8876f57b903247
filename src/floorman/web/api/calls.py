"""An operation of the API, declared once for its route and its OpenAPI entry, and a call to it."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar, get_type_hints

from msgspec import Struct
from sqlalchemy import Connection

from floorman.office.api.tokens import Scope
from floorman.office.api.writes import Done, Write
from floorman.runtime.live import now_ms
from floorman.web.site import Site

P = ParamSpec("P")
T = TypeVar("T")

Handler = Callable[..., Awaitable[Any]]


class Call(Struct):
    site: Site
    address: str
    """The room's, as others reach it."""

    async def read(
        self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """One at a time, so that many callers take no more from the tables than one."""
        async with self.site.api_traffic.reading:
            return await self.site.office.read(job, *args, **kwargs)


class WritingCall(Call):
    write: Write

    async def once(self, job: Callable[[Connection, int], Done]) -> bytes:
        """The change, its answer and its line in the staff log are one transaction."""

        def run(connection: Connection) -> bytes:
            self.write.unanswered(connection)
            now = now_ms()
            return self.write.finish(connection, job(connection, now), now)

        return await self.site.office.write(run)


class Operation(Struct, frozen=True):
    """Its handler takes the call, each `{name}` of the path, and `query` or `body`."""

    method: Literal["GET", "POST"]
    path: str
    scope: Scope
    handler: Handler
    takes: dict[str, Any]
    """The types of the handler's parameters."""
    gives: Any
    conflicts: str
    """When it answers 409, if it can."""

    @property
    def name(self) -> str:
        return self.handler.__name__

    @property
    def path_names(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.path)


class Operations(list[Operation]):
    """A handler's name is the operation's public id, and its docstring the public description."""

    def get(self, path: str, scope: Scope, conflicts: str = "") -> Callable[[Handler], Handler]:
        return self._declare("GET", path, scope, None, conflicts)

    def post(
        self, path: str, scope: Scope, gives: type, conflicts: str
    ) -> Callable[[Handler], Handler]:
        """The handler gives the stored answer, which is a `gives` as JSON."""
        return self._declare("POST", path, scope, gives, conflicts)

    def _declare(
        self,
        method: Literal["GET", "POST"],
        path: str,
        scope: Scope,
        gives: type | None,
        conflicts: str,
    ) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            takes = get_type_hints(handler, include_extras=True)
            returns = takes.pop("return")
            self.append(Operation(method, path, scope, handler, takes, gives or returns, conflicts))
            return handler

        return add
