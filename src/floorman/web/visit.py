"""One request: who is asking, and the ways to answer them."""

import re
import secrets
from collections.abc import Mapping
from typing import Annotated

import msgspec
from fastapi import Depends, Path, Request, params
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from floorman.office import access, maintenance, sessions
from floorman.office.members import Member
from floorman.office.roles import Power
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.views.schedule import summonses
from floorman.web.forms import Form
from floorman.web.rendering import STATUS, TEMPLATES
from floorman.web.site import site_of
from floorman.web.user_agents import device_name

COOKIE = "floorman"
SECURITY = "/account/security"
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_OWN_PATH = re.compile(r"/(?!/)[A-Za-z0-9_.~/?&=%+,-]{0,500}")


class SignInFirst(Exception):
    pass


class AuthenticatorFirst(Exception):
    pass


class Visit:
    """Every browser holds a token, for its forms. Signing in swaps it for a session's."""

    def __init__(self, request: HTTPConnection) -> None:
        self.request = request
        self.site = site_of(request)
        self.office = self.site.office
        self.address = request.client.host if request.client else ""
        held = request.cookies.get(COOKIE, "")
        self._has_token = _TOKEN.fullmatch(held) is not None
        self.token = held if self._has_token else sessions.new_token()
        with self.office.database.read() as connection:
            found = sessions.find_session(connection, self.token, now_ms())
        self.member = self.office.directory.get(found[0]) if found else None
        self.due_for_renewal = found is not None and found[1]
        self.as_staff = False
        """Whether it belongs in the staff log if it succeeds. Passing `needs` sets this."""
        self.posted: Mapping[str, object] = {}
        """The staff log takes its details from these fields."""

    @property
    def me(self) -> Member:
        """The member or guest. Anyone else is sent to sign in."""
        if self.member is None:
            raise SignInFirst
        return self.member

    @property
    def csrf_token(self) -> str:
        return sessions.csrf_token(self.token)

    def link(self, path: str) -> str:
        """An address that works on someone else's device."""
        return (self.site.public_url or str(self.request.base_url).rstrip("/")) + path

    def page(self, template: str, status: int = 200, /, **context: object) -> Response:
        """A refused `form` in the context sets the status."""
        form = context.get("form")
        if isinstance(form, Form) and form.code:
            status = STATUS[form.code]
        settings, now = self.office.settings, now_ms()
        tournaments = self.office.live.room.tournaments.values()
        html = TEMPLATES.get_template(template).render(
            {
                "me": self.member,
                "room": settings,
                "may_host": access.may_host(settings, self.member),
                "demo": self.site.demo,
                "path": self.request.scope["path"],
                "query": self.request.query_params,
                "csrf_token": self.csrf_token,
                "maintenance": maintenance.announcement(self.office, now),
                "copy_lag": self.site.copier and self.site.copier.lag(),
                "in_maintenance": self.office.live.room.in_maintenance,
                "summonses": summonses(tournaments, self.member.id, now) if self.member else None,
            }
            | context
        )
        response = HTMLResponse(html.encode(errors="replace"), status)
        # Another site's POST comes without the cookie, and must not make us replace it.
        new = not self._has_token and self.request.scope.get("method") == "GET"
        if new or self.due_for_renewal:
            self._set_cookie(response, self.token)
        return response

    async def enter(self, token: str, path: str) -> Response:
        """Go to `path` under a new session, which ends the one that this browser had."""
        if self.member:
            await self.end_session()
        device = device_name(self.request.headers.get("user-agent", ""))
        await self.office.write(sessions.note_device, token, device, self.address)
        response = redirect(path)
        self._set_cookie(response, token)
        return response

    async def end_session(self) -> None:
        await self.office.write(sessions.close_session, self.token)
        self.site.viewers.sign_out(self.me.id, self.token)

    def _set_cookie(self, response: Response, token: str) -> None:
        url = self.request.url
        response.set_cookie(
            COOKIE,
            token,
            max_age=sessions.LIFE_MS // 1000,
            httponly=True,
            samesite="lax",
            secure=url.scheme == "https" or self._came_by_public_https(),
        )

    def _came_by_public_https(self) -> bool:
        """A proxy that we do not trust for the scheme still passes on the host or the origin."""
        public, headers = self.site.public_url or "", self.request.headers
        seen = (headers.get("origin"), f"https://{headers.get('host')}")
        return public.startswith("https://") and public in seen


async def checked_visit(request: Request) -> Visit:
    """Every router depends on this, so no route can forget the CSRF check."""
    visit = request.state.visit = Visit(request)
    if request.method not in ("GET", "HEAD"):
        if "form" in request.headers.get("content-type", ""):
            visit.posted = await request.form()
        sent = request.headers.get("x-csrf-token") or (await request.form()).get("csrf_token")
        if not (
            isinstance(sent, str)
            and sent.isascii()
            and secrets.compare_digest(sent, visit.csrf_token)
        ):
            raise Refusal(
                "forbidden",
                "That page was out of date, or cookies are off. Reload it and try again.",
            )
    if visit.due_for_renewal:
        await visit.office.write(sessions.renew_session, visit.token, now_ms())
    return visit


Visiting = Annotated[Visit, Depends(checked_visit)]
Id = Annotated[int, Path(ge=0, le=2**53)]


def needs(*any_of: Power) -> params.Depends:
    """For a router's or a route's `dependencies`."""

    async def check(visit: Visiting) -> None:
        if visit.me.lacks_authenticator and visit.request.scope["method"] == "GET":
            raise AuthenticatorFirst
        access.check_power(visit.me, *any_of)
        visit.as_staff = True

    return params.Depends(check)


def redirect(path: str) -> Response:
    return RedirectResponse(path, 303)


def own_path(typed: str, otherwise: str = "/lobby") -> str:
    """`typed` if it is a path on this site. A `next` parameter can then lead nowhere else."""
    return typed if _OWN_PATH.fullmatch(typed) else otherwise


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")
