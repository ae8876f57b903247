"""How people join, for a manager: the way in, invitations, and the queue for approval."""

from typing import get_args

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office import sanctions
from floorman.office.membership import joining
from floorman.office.sessions import DAY_MS
from floorman.office.settings import Joining
from floorman.runtime.live import now_ms
from floorman.web.forms import Form, Posted
from floorman.web.visit import Id, Visit, Visiting, needs, redirect

HERE = "/office/members/joining"
router = APIRouter(prefix=HERE, dependencies=[needs("manage")])

LISTED = 30


@router.get("")
async def joining_page(visit: Visiting) -> Response:
    return await _page(visit)


@router.post("")
async def choose_way_in(visit: Visiting, form: Posted) -> Response:
    await visit.office.change_settings(joining=form.choice("kind", get_args(Joining)))
    return redirect(f"{HERE}?saved=1")


@router.post("/invitations")
async def invite(visit: Visiting, form: Posted) -> Response:
    with form.attempt():
        label, now = form.line("label", "A label", joining.MAX_LABEL_LENGTH), now_ms()
        uses = form.whole("count", 1, joining.MAX_USES)
        expires_at = now + form.whole("days", 1, joining.MAX_DAYS) * DAY_MS
        await visit.office.write(joining.invite, label, uses, expires_at, visit.me, now)
        return redirect(HERE)
    return await _page(visit, invitation=form)


@router.post("/invitations/{invitation}/withdraw")
async def withdraw_invitation(visit: Visiting, invitation: Id) -> Response:
    await visit.office.write(joining.withdraw_invitation, invitation, now_ms())
    return redirect(HERE)


@router.post("/{member}/approve")
async def approve(visit: Visiting, member: Id) -> Response:
    await visit.office.write(joining.approve, member, visit.me)
    visit.site.ushers.powers_changed(member)
    return redirect(HERE)


@router.post("/{member}/decline")
async def decline(visit: Visiting, member: Id, form: Posted) -> Response:
    with form.attempt():
        reason = form.read(f"reason_{member}", sanctions.clean_reason)
        await visit.office.write(joining.decline, member, visit.me, reason, now_ms())
        await visit.site.ushers.enforce(member)
        return redirect(HERE)
    return await _page(visit, decline=form)


async def _page(visit: Visit, **refused: Form) -> Response:
    office = visit.office
    forms = {
        "way": Form({"kind": office.settings.joining}),
        "invitation": Form({"count": 1, "days": 7}),
        "decline": Form(),
    }
    return visit.page(
        "office/members/joining.html",
        form=next(iter(refused.values()), None),
        forms=forms | refused,
        waiting=await office.read(joining.waiting, LISTED),
        total=await office.read(joining.count_waiting),
        invitations=await office.read(joining.open_invitations, now_ms()),
        link=visit.link("/sign-up?invitation="),
    )
