"""A member's own password, authenticator and sessions, and the link that sets a password."""

import asyncio

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office import authenticators, claims, sessions
from floorman.office.members import Member
from floorman.office.passwords import check_password
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.web.forms import Form, Posted
from floorman.web.qr import qr_data, qr_svg
from floorman.web.routes.entrance import let_in
from floorman.web.visit import SECURITY, Visit, Visiting, redirect

router = APIRouter()


@router.get(SECURITY)
async def security_page(visit: Visiting, done: str = "") -> Response:
    return await _security_page(visit, Form(), done)


@router.post(f"{SECURITY}/password")
async def change_password(visit: Visiting, form: Posted) -> Response:
    me, credentials = _as_member(visit), visit.site.credentials
    with form.attempt():
        password = form.read("new_password", check_password)
        with form.blaming("old_password"):
            await credentials.check_password(me.id, form["old_password"])
        token = await credentials.change_password(me.id, password)
        await visit.site.ushers.close_ended_sockets(me.id)
        return await visit.enter(token, f"{SECURITY}?done=password")
    return await _security_page(visit, form)


@router.post(f"{SECURITY}/sessions")
async def end_own_sessions(visit: Visiting, form: Posted) -> Response:
    """The one that is named, or else all but this."""
    office, me = visit.office, _as_member(visit)
    if form["session"]:
        await office.write(sessions.close_listed, me.id, form["session"])
    else:
        await office.write(sessions.close_sessions, me.id, but=visit.token)
    await visit.site.ushers.close_ended_sockets(me.id)
    return redirect(f"{SECURITY}?done=sessions")


@router.post(f"{SECURITY}/authenticator")
async def change_authenticator(visit: Visiting, form: Posted) -> Response:
    office, me, credentials = visit.office, _as_member(visit), visit.site.credentials
    with form.attempt():
        removing = form.choice("do", ("set_up", "remove")) == "remove"
        if not (me.staff or removing):
            raise Refusal("forbidden", "Authenticators are for the room's staff.")
        if removing and me.staff and office.settings.staff_need_authenticators:
            raise Refusal("forbidden", "The room requires an authenticator of its staff.")
        with form.blaming("password"):
            await credentials.check_password(me.id, form["password"])
        if await office.read(authenticators.in_use, me.id):
            with form.blaming("code"):
                await credentials.spend_code(me.id, form["code"])
        if removing:
            await office.write(authenticators.remove, me.id)
            visit.site.ushers.powers_changed(me.id)
            visit.as_staff = True
            return redirect(f"{SECURITY}?done=removed")
        await office.write(authenticators.begin, office.seal, me.id, visit.token)
        return redirect(f"{SECURITY}/authenticator")
    return await _security_page(visit, form)


@router.get(f"{SECURITY}/authenticator")
async def scan_page(visit: Visiting) -> Response:
    return await _scan_page(visit, Form())


@router.post(f"{SECURITY}/authenticator/confirm")
async def confirm_authenticator(visit: Visiting, form: Posted) -> Response:
    me, site = _as_member(visit), visit.site
    with form.attempt(), form.blaming("code"):
        codes = await site.credentials.confirm_authenticator(me.id, form["code"], visit.token)
        await site.ushers.close_ended_sockets(me.id)
        site.ushers.powers_changed(me.id)
        visit.as_staff = True
        return visit.page("security/recovery_codes.html", codes=codes)
    return await _scan_page(visit, form)


@router.get("/claim/{token}")
async def claim_page(visit: Visiting, token: str) -> Response:
    """It only asks, because a messenger fetches each link that it is to preview."""
    return await _claim_page(visit, token, Form())


@router.get("/claim/{token}/qr.svg")
async def claim_code(visit: Visiting, token: str) -> Response:
    """For a printed slip."""
    await visit.office.read(claims.look, token, now_ms())
    code = await asyncio.to_thread(qr_svg, visit.link(f"/claim/{token}"))
    return Response(code, media_type="image/svg+xml")


@router.post("/claim/{token}")
async def claim(visit: Visiting, token: str, form: Posted) -> Response:
    site = visit.site
    with form.attempt():
        password = form.read("password", check_password)
        holder, password_hash = await site.credentials.claim(token, password)
    if form.reason:
        return await _claim_page(visit, token, form)
    await site.ushers.close_ended_sockets(holder.id)
    site.ushers.powers_changed(holder.id)
    way_in = await site.reception.after_password(holder.id, password_hash)
    return await let_in(visit, way_in, "/office" if holder.staff else "/lobby")


def _as_member(visit: Visit) -> Member:
    if visit.me.guest:
        raise Refusal("forbidden", "A guest has no password. Make an account first.")
    return visit.me


async def _security_page(visit: Visit, form: Form, done: str = "") -> Response:
    office, me = visit.office, _as_member(visit)
    return visit.page(
        "security/page.html",
        form=form,
        done=done,
        has_authenticator=await office.read(authenticators.in_use, me.id),
        codes_left=await office.read(authenticators.recovery_codes_left, me.id),
        sessions=await office.read(sessions.sessions_of, me.id, now_ms()),
        this_session=sessions.hash_token(visit.token).hex(),
    )


async def _scan_page(visit: Visit, form: Form) -> Response:
    office, me = visit.office, _as_member(visit)
    secret = await office.read(authenticators.draft_of, office.seal, me.id, visit.token)
    address = authenticators.as_scanned(secret, me.name, office.settings.name)
    return visit.page(
        "security/scan.html",
        form=form,
        address=address,
        qr=qr_data(address),
        key=authenticators.as_typed(secret),
    )


async def _claim_page(visit: Visit, token: str, form: Form) -> Response:
    found = await visit.office.read(claims.look, token, now_ms())
    return visit.page("security/claim.html", form=form, holder=found.holder)
