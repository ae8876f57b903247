"""Calling a live event off, with the three refund options side by side (FLT-4 to FLT-7)."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.venue.event.commands import Cancel
from floorman.games.venue.event.direction import refunds_by
from floorman.games.venue.event.game import LiveEvent
from floorman.refusal import Refusal
from floorman.tournament.refunds import OPTIONS
from floorman.venue.standing import UNDER_WAY
from floorman.web.forms import Form, Posted
from floorman.web.paging import Page, PageNumber
from floorman.web.routes.live import names_in, staffed_event
from floorman.web.routes.live_log import MAX_REASON_LENGTH
from floorman.web.visit import Id, Visit, Visiting, redirect

router = APIRouter()

PAGE_LENGTH = 50


@router.get("/live/{number}/cancel")
async def cancel_page(visit: Visiting, number: Id, page: PageNumber = 1) -> Response:
    return _page(visit, await staffed_event(visit, number, "manage"), Form(), page)


@router.post("/live/{number}/cancel")
async def cancel(visit: Visiting, number: Id, form: Posted) -> Response:
    event = await staffed_event(visit, number, "manage")
    with form.attempt():
        option = OPTIONS[form.choice("option", OPTIONS)]
        why = form.line("why", "A reason", MAX_REASON_LENGTH)
        if form["steps"] != str(len(event.head.log)):
            raise Refusal("stale", "More has been recorded since you looked. Check the figures.")
        await visit.site.live_events.submit(visit.me, number, Cancel(option, why=why))
        return redirect(f"/live/{number}")
    return _page(visit, event, form, 1)


def _page(visit: Visit, event: LiveEvent, form: Form, page: int) -> Response:
    standing, refunds, barred = event.standing, {}, []
    standing.check_stage(*UNDER_WAY)
    for option in OPTIONS.values():
        try:
            refunds[option] = refunds_by(standing, option)
        except Refusal as refusal:
            barred.append(refusal.reason)
    members = sorted(standing.director.players, key=lambda member: not standing.is_in(member))
    return visit.page(
        "live/cancel.html",
        event=event,
        members=Page(members, page, PAGE_LENGTH),
        name=names_in(visit.office, event),
        refunds=refunds,
        barred=dict.fromkeys(barred),
        form=form,
    )
