"""One request: who is asking, and the ways to answer them."""

import re
import secrets
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated
from urllib.parse import urlencode

import msgspec
from fastapi import Depends, Path, Request, params
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from floorman.office import access, announcements, maintenance, sessions
from floorman.office.members import Member
from floorman.office.membership.reminders import Reminders, reminders_for
from floorman.office.rate_limit import network_of
from floorman.office.roles import Power
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.views.schedule import summonses
from floorman.web import languages
from floorman.web.forms import Form
from floorman.web.rendering import STATUS, TEMPLATES
from floorman.web.site import site_of
from floorman.web.user_agents import device_name

COOKIE = "floorman"
DEVICE_COOKIE = "floorman_device"
"""It outlasts a session, and so shows when two members use one browser (FPL-3)."""
SECURITY = "/account/security"
MAX_FIELDS = 1000
MAX_FILES = 4
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_OWN_PATH = re.compile(r"/(?!/)[A-Za-z0-9_.~/?&=%+,-]{0,500}")


class SignInFirst(Exception):
    pass


class AuthenticatorFirst(Exception):
    pass


class Visit:
    """Every browser holds a token, for its forms. Signing in swaps it for a session's."""

    def __init__(self, request: HTTPConnection, *, database_down: bool = False) -> None:
        self.request = request
        self.site = site_of(request)
        self.office = self.site.office
        self.address = request.client.host if request.client else ""
        held = request.cookies.get(COOKIE, "")
        self._has_token = _TOKEN.fullmatch(held) is not None
        self.token = held if self._has_token else sessions.new_token()
        found = None
        if not database_down:
            with self.office.database.look_up() as connection:
                found = sessions.find_session(connection, self.token, now_ms())
        self.member = self.office.directory.get(found[0]) if found else None
        self.due_for_renewal = found is not None and found[1]
        self.as_staff = False
        """Whether it belongs in the staff log if it succeeds. Passing `needs` sets this."""
        self.posted: Mapping[str, object] = {}
        """The staff log takes its details from these fields."""

    @cached_property
    def language(self) -> str:
        return languages.language_of(self.request)

    @property
    def me(self) -> Member:
        """The member or guest. Anyone else is sent to sign in."""
        if self.member is None:
            raise SignInFirst
        return self.member

    @property
    def network(self) -> str:
        """What limits by address count against."""
        return network_of(self.address)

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
        usual = {
            "me": self.member,
            "room": settings,
            "may_host": access.may_host(settings, self.member),
            "demo": self.site.demo,
            "related_to": self.site.live_events.related,
            "path": self.request.scope["path"],
            "query": self.request.query_params,
            "language": self.language,
            "staff_page": languages.is_staff_page(self.request),
            "this_page": self._this_page(),
            "announcements": announcements.showing(settings, now),
            "csrf_token": self.csrf_token,
            "maintenance": maintenance.announcement(self.office, now),
            "copy_lag": self.site.copier and self.site.copier.lag(),
            "in_maintenance": self.office.live.room.in_maintenance,
            "turned_away": self.member and self.site.gate.turns_away(self.member),
            "reminders": self._reminders(),
            "summonses": summonses(tournaments, self.member.id, now) if self.member else None,
        }
        with languages.speaking(self.language):
            html = TEMPLATES.get_template(template).render(usual | context)
        response = HTMLResponse(html.encode(errors="replace"), status)
        # Another site's POST comes without the cookie, and must not make us replace it.
        new = not self._has_token and self.request.scope.get("method") == "GET"
        if new or self.due_for_renewal:
            self._set_cookie(response, self.token)
        return response

    def _reminders(self) -> Reminders | None:
        if self.member is None:
            return None
        with self.office.database.read() as connection:
            return reminders_for(connection, self.member, self.office.settings.rules.members)

    def _this_page(self) -> str:
        """Where to come back to after choosing a language. A form's answer has no address."""
        scope = self.request.scope
        if scope.get("method") != "GET":
            return "/" + "".join(self.request.headers.get("referer", "").split("/", 3)[3:])
        kept = [pair for pair in self.request.query_params.multi_items() if pair[0] != "language"]
        return f"{scope['path']}?{urlencode(kept)}".removesuffix("?")

    async def enter(self, token: str, path: str) -> Response:
        """Go to `path` under a new session, which ends the one that this browser had."""
        if self.member:
            await self.end_session()
        device = device_name(self.request.headers.get("user-agent", ""))
        await self.office.write(sessions.note_device, token, device, self.address)
        response = redirect(path)
        self._set_cookie(response, token)
        browser = self._browser or sessions.new_token()
        self._set_cookie(response, browser, DEVICE_COOKIE)
        if found := await self.office.read(sessions.find_session, token, now_ms()):
            self.leave_trace(found[0], browser)
        return response

    @property
    def _browser(self) -> str:
        held = self.request.cookies.get(DEVICE_COOKIE, "")
        return held if _TOKEN.fullmatch(held) else ""

    def leave_trace(self, member: int, browser: str = "") -> None:
        # A proxy that is not trusted to name its client gives everyone its own address.
        forwarded = self.request.headers.get("x-forwarded-for", self.address)
        address = self.address if self.address in forwarded else ""
        self.site.scanner.traces.note(member, browser or self._browser, address, now_ms())

    async def end_session(self) -> None:
        await self.office.write(sessions.close_session, self.token)
        self.site.ushers.sign_out(self.me.id, self.token)

    def _set_cookie(self, response: Response, token: str, name: str = COOKIE) -> None:
        response.set_cookie(
            name,
            token,
            max_age=sessions.LIFE_MS // 1000,
            httponly=True,
            samesite="lax",
            secure=self.is_secure,
        )

    @property
    def is_secure(self) -> bool:
        """A proxy that we do not trust for the scheme still passes on the host or the origin."""
        public, headers = self.site.public_url or "", self.request.headers
        seen = (headers.get("origin"), f"https://{headers.get('host')}")
        by_public_https = public.startswith("https://") and public in seen
        return by_public_https or self.request.url.scheme == "https"


async def checked_visit(request: Request) -> Visit:
    """Every router depends on this, so no route can forget the CSRF check."""
    visit = request.state.visit = Visit(request)
    if request.method not in ("GET", "HEAD"):
        # The request keeps the form as it is first read, so these limits hold for every route.
        visit.posted = await request.form(max_files=MAX_FILES, max_fields=MAX_FIELDS)
        sent = request.headers.get("x-csrf-token") or visit.posted.get("csrf_token")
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
