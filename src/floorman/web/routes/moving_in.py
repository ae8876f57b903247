"""After an import: a claim link for each member, as a sheet, as slips or by email."""

import asyncio
from typing import get_args

from fastapi import APIRouter
from sqlalchemy import Connection
from starlette.datastructures import URL
from starlette.responses import Response

from floorman.office import claims
from floorman.office.apart import apart
from floorman.office.membership import mail, moving_in
from floorman.office.membership.moving_in import Handout
from floorman.office.recurrence import today_in
from floorman.office.register.details import clean_email
from floorman.office.settings import MailSecurity, MailServer
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.web import sheets
from floorman.web.forms import Form, Posted
from floorman.web.visit import Visit, Visiting, needs, redirect

HERE = "/office/members/claims"
router = APIRouter(prefix=HERE, dependencies=[needs("manage")])

SLIPS_AT_ONCE = 120
EMAILS_AT_ONCE = 100
_LINKS_IN_A_COMMIT = 1000
"""Few enough that the tables' own commits do not wait."""
_HEADER = ("Number", "Name", "Name in the room", "Email", "Link", "Works until")


@router.get("")
async def claims_page(visit: Visiting) -> Response:
    return await _page(visit)


@router.post("/sheet")
async def download_links(visit: Visiting, form: Posted) -> Response:
    office, kinds = visit.office, get_args(sheets.Format)
    kind, site, zone = form.choice("kind", kinds), visit.link(""), office.settings.time_zone
    rows: list[tuple[sheets.Cell, ...]] = [_HEADER]
    last = 0
    while batch := await office.write(
        moving_in.hand_out, visit.me, now_ms(), _LINKS_IN_A_COMMIT, after=last
    ):
        last, until = batch[-1].member, today_in(zone, batch[0].expires_at)
        rows += [(h.member, h.full_name, h.name, h.email, site + h.path, until) for h in batch]
    if not last:
        raise Refusal("stale", "Everyone has a link already. Cancel those to make new ones.")
    sheet = await apart(sheets.sheet_bytes, rows, kind)
    return sheets.download(sheet, f"claim-links-{visit.office.today()}", kind)


@router.post("/slips")
async def print_slips(visit: Visiting) -> Response:
    slips = await visit.office.write(moving_in.hand_out, visit.me, now_ms(), SLIPS_AT_ONCE)
    return visit.page("office/members/slips.html", slips=slips, site=visit.link(""))


@router.post("/cancel")
async def cancel_links(visit: Visiting) -> Response:
    while await visit.office.write(moving_in.cancel_some, _LINKS_IN_A_COMMIT):
        pass
    return redirect(HERE)


@router.post("/email")
async def email_links(visit: Visiting, form: Posted) -> Response:
    """`after` goes on past those whose address was refused last time."""
    office, room = visit.office, visit.office.settings
    if room.mail is None:
        raise Refusal("illegal", "An owner must name a mail server first.")
    after = form.whole("after", 0, 2**31, if_empty=0)
    batch = await office.write(
        moving_in.hand_out, visit.me, now_ms(), EMAILS_AT_ONCE, after=after, by_email=True
    )
    delivery = await asyncio.to_thread(
        mail.send_links, room.mail, office.seal, room.name, visit.link(""), batch
    )
    await office.write(_cancel, set(batch).difference(delivery.sent))
    more = len(batch) == EMAILS_AT_ONCE and not delivery.trouble
    return await _page(visit, delivery=delivery, after=batch[-1].member if more else 0)


@router.post("/server", dependencies=[needs("own")])
async def set_mail_server(visit: Visiting, form: Posted) -> Response:
    office = visit.office
    with form.attempt():
        await office.change_settings(mail=_read_server(visit, form) if form["host"] else None)
        return redirect(f"{HERE}?saved=1")
    return await _page(visit, form)


def _cancel(connection: Connection, unsent: set[Handout]) -> None:
    for handout in unsent:
        claims.cancel(connection, handout.member)


def _read_server(visit: Visit, form: Form) -> MailServer:
    host = form.line("host", "A host name", 253)
    form.require("host", not set(host) & set(" /@"), "Give the host alone, like mail.example.org.")
    port, security = form.whole("port", 1, 65_535), form.choice("security", get_args(MailSecurity))
    sender = form.read("sender", clean_email)
    form.require("sender", bool(sender) and sender.isascii(), "Give an address in plain letters.")
    user = form.line("user", "A user name", 120, required=False)
    password = form["password"]
    form.require("password", bool(password) or not user, "Give its password, each time you save.")
    sealed = mail.sealed_password(visit.office.seal, password)
    return MailServer(host, port, security, sender, user, sealed)


async def _page(visit: Visit, form: Form | None = None, **context: object) -> Response:
    server = visit.office.settings.mail or MailServer("", 587, "starttls", "")
    shown = ("host", "port", "security", "sender", "user")
    return visit.page(
        "office/members/claims.html",
        form=form or Form({name: getattr(server, name) for name in shown}),
        progress=await visit.office.read(moving_in.progress, now_ms()),
        only_here=URL(visit.link("/")).hostname in ("localhost", "127.0.0.1", "::1"),
        days=claims.IMPORT_DAYS,
        at_once={"slips": SLIPS_AT_ONCE, "emails": EMAILS_AT_ONCE},
        **context,
    )
