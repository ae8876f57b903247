"""Granting and withdrawing tickets, and the list of those who hold them."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office import tickets
from floorman.office.cashier import MAX_NOTE_LENGTH, new_slip_id
from floorman.runtime.live import now_ms
from floorman.web.forms import Form, Posted, typed_text
from floorman.web.member_field import named_member
from floorman.web.paging import PageNumber
from floorman.web.reports.grid import Window
from floorman.web.visit import Visit, Visiting, needs, redirect
from floorman.web.witness import write_witnessed

router = APIRouter(prefix="/office/cashier/tickets", dependencies=[needs("cash")])

LATEST = 10


@router.get("")
async def tickets_page(visit: Visiting, page: PageNumber = 1) -> Response:
    form, holder = Form({"count": 1, **visit.request.query_params}), None
    if form["holder"]:
        with form.attempt():
            holder = (await named_member(visit, form, "holder")).id
    return await _page(visit, form, page, holder)


@router.post("")
async def record_tickets(visit: Visiting, form: Posted) -> Response:
    office = visit.office
    with form.attempt():
        withdraws = form.choice("do", ("grant", "withdraw")) == "withdraw"
        order = tickets.Order(
            slip=form.slip(),
            member=(await named_member(visit, form, "member")).id,
            value=form.amount("amount", office.settings.decimals),
            count=form.whole("count", 1, tickets.MOST_AT_ONCE) * (-1 if withdraws else 1),
            note=form.line("note", "A note", MAX_NOTE_LENGTH, required=withdraws),
            cashier=visit.me.id,
        )
        with form.blaming("amount", "malformed"), form.blaming("count", "funds"):
            await write_witnessed(visit, tickets.record, order, now_ms())
        return redirect(router.prefix)
    return await _page(visit, form, 1, None)


async def _page(visit: Visit, form: Form, page: int, holder: int | None) -> Response:
    office = visit.office
    form["do"] = form["do"] or "grant"
    return visit.page(
        "office/books/tickets.html",
        form=form,
        slip=new_slip_id(),
        holdings=await office.read(tickets.holdings, holder, *Window.of_page(page)),
        page=page,
        latest=await office.read(tickets.latest, LATEST),
        person=office.directory.person,
        typed_text=typed_text,
    )
