"""Asking the cashier for a deposit or a withdrawal, and the cashier's list of those who ask."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.money.transfers import MONEY, member_account
from floorman.office import cashier_requests as requests
from floorman.office.cashier import MAX_NOTE_LENGTH, new_slip_id
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store import ledger
from floorman.web.forms import Form, Posted
from floorman.web.paging import PageNumber
from floorman.web.visit import Id, Visit, Visiting, needs, redirect
from floorman.web.witness import write_witnessed

router = APIRouter()

LISTED = 20
_OWN, _DESK = "/account/cashier", "/office/cashier/requests"


@router.get(_OWN)
async def own_requests(visit: Visiting) -> Response:
    return await _own_page(visit, Form({"kind": "deposit"}))


@router.post(_OWN)
async def ask(visit: Visiting, form: Posted) -> Response:
    office, me = visit.office, visit.me
    with form.attempt():
        slip, kind = form.slip(), form.choice("kind", requests.KINDS)
        amount = form.amount("amount", office.settings.decimals)
        note = form.line("note", "A note", MAX_NOTE_LENGTH, required=False)
        visit.site.cashier_request_rate.spend(me.id)
        with form.blaming("amount", "funds", "malformed"):
            await office.write(requests.ask, slip, me.id, kind, amount, note, now_ms())
        return redirect(_OWN)
    return await _own_page(visit, form)


@router.post(_OWN + "/{number}/take-back")
async def take_back(visit: Visiting, number: Id) -> Response:
    form, me = Form({"kind": "deposit"}), visit.me
    with form.attempt():
        await visit.office.write(requests.take_back, number, me.id, now_ms())
        return redirect(_OWN)
    return await _own_page(visit, form)


async def _own_page(visit: Visit, form: Form) -> Response:
    office, me = visit.office, visit.me
    if me.kind != "member":
        raise Refusal("forbidden", "Only a full member has a money account.")
    return visit.page(
        "account_cashier.html",
        form=form,
        slip=new_slip_id(),
        money=await office.read(ledger.balance, MONEY, member_account(me.id)),
        requests=await office.read(requests.of_member, me.id, LISTED),
    )


@router.get(_DESK, dependencies=[needs("cash")])
async def waiting_requests(visit: Visiting, page: PageNumber = 1) -> Response:
    return await _desk_page(visit, Form(), 0, page)


@router.post(_DESK + "/{number}", dependencies=[needs("cash")])
async def answer_request(visit: Visiting, number: Id, form: Posted) -> Response:
    by = visit.me.id
    with form.attempt():
        declines = form.choice("answer", ("approve", "decline")) == "decline"
        note = form.line("note", "A note", MAX_NOTE_LENGTH, required=declines)
        if declines:
            await write_witnessed(visit, requests.decline, number, by, note, now_ms())
        else:
            in_cash = bool(form["cash"])
            await write_witnessed(
                visit, requests.approve, number, by, note, now_ms(), in_cash=in_cash
            )
        return redirect(_DESK)
    return await _desk_page(visit, form, number, 1)


async def _desk_page(visit: Visit, form: Form, answered: int, page: int) -> Response:
    office = visit.office
    waiting = await office.read(requests.waiting, LISTED + 1, (page - 1) * LISTED)
    shown = waiting[:LISTED]
    if answered and answered not in (each.id for each in shown):
        refused = await office.read(requests.request, answered)
        shown = [refused, *shown] if refused.state == "waiting" else shown
    return visit.page(
        "office/books/requests.html",
        form=form,
        answered=answered,
        waiting=shown,
        total=await office.read(requests.count_waiting),
        page=page,
        more=len(waiting) > LISTED,
        ended=await office.read(requests.lately_ended, LISTED),
        person=office.directory.person,
    )
