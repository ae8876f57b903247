"""Counts and logs each request by its route's pattern. Its path may hold a link's token."""

import logging
from collections import Counter

from starlette.applications import Starlette
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

log = logging.getLogger(__name__)


class RequestsSeen:
    def __init__(self, app: Starlette) -> None:
        self._app = app
        self.counts: Counter[tuple[str, int]] = Counter()
        """By route and status."""
        self._plain = {each.endpoint: each.path for each in app.routes if isinstance(each, Route)}
        self._warned_of_proxy = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        if not self._warned_of_proxy:
            self._warn_of_proxy(scope)

        async def count_then_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                route, status = self._pattern(scope), message["status"]
                self.counts[route, status] += 1
                log.debug("%s %s %d", scope["method"], route, status)
            await send(message)

        await self._app(scope, receive, count_then_send)

    def _warn_of_proxy(self, scope: Scope) -> None:
        forwarded = [value for name, value in scope["headers"] if name == b"x-forwarded-for"]
        if forwarded and scope["client"] and scope["client"][0].encode() not in b"".join(forwarded):
            self._warned_of_proxy = True
            log.warning(
                "X-Forwarded-For from %s is ignored. If that is your proxy, name it with "
                "--trusted-proxy, or all its visitors share one rate limit",
                scope["client"][0],
            )

    def _pattern(self, scope: Scope) -> str:
        # Only FastAPI's own routes put themselves in the scope.
        if route := scope.get("route"):
            return str(route.path)
        return self._plain.get(scope["endpoint"], "other") if "endpoint" in scope else "other"
