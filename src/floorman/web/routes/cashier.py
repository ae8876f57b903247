"""The cashier's pages: finding a member, recording an entry, correcting one, and the rake."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.money.transfers import MONEY, member_account
from floorman.office import cashier, cashier_requests, members, staff
from floorman.office.cashier import MAX_NOTE_LENGTH, Kind, Slip
from floorman.office.statement import NO_END
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store import ledger
from floorman.web.forms import Form, Posted
from floorman.web.routes.account import Before, entry_page, statement_page
from floorman.web.visit import Id, Visit, Visiting, needs, redirect
from floorman.web.witness import write_witnessed

router = APIRouter(prefix="/office")

LISTED = 20
_KINDS: tuple[Kind, ...] = ("deposit", "withdrawal")


@router.get("/cashier", dependencies=[needs("cash")])
async def desk(visit: Visiting, q: str = "") -> Response:
    office = visit.office
    found = await office.read(members.search, q[:100], LISTED + 1)
    balances = await office.read(
        lambda connection: [ledger.balance(connection, MONEY, member_account(m.id)) for m in found]
    )
    return visit.page(
        "office/cashier.html",
        form=Form({"q": q}),
        found=list(zip(found, balances, strict=True))[:LISTED],
        more=len(found) > LISTED,
        totals=await office.read(cashier.totals),
        waiting=await office.read(cashier_requests.count_waiting),
        entries=await office.read(cashier.latest_entries, LISTED),
        person=office.directory.person,
    )


@router.get("/cashier/{member}", dependencies=[needs("cash")])
async def member_page(visit: Visiting, member: Id, before: Before = NO_END) -> Response:
    return await _member_page(visit, member, Form({"kind": "deposit"}), before)


@router.post("/cashier/{member}", dependencies=[needs("cash")])
async def record(visit: Visiting, member: Id, form: Posted) -> Response:
    with form.attempt():
        till = visit.me.id if form["cash"] else 0
        return await _record(visit, form, member, form.choice("kind", _KINDS), till)
    return await _member_page(visit, member, form, NO_END)


@router.post("/entries/{entry_id}/correct", dependencies=[needs("cash")])
async def correct(visit: Visiting, entry_id: Id, form: Posted) -> Response:
    mistake = await visit.office.read(cashier.entry, entry_id)
    with form.attempt():
        return await _record(
            visit, form, mistake.slip.member, "correction", mistake.slip.till, entry_id
        )
    return await entry_page(visit, entry_id, form)


async def _record(
    visit: Visit, form: Form, member: int, kind: Kind, till: int, corrects: int | None = None
) -> Response:
    staff.check_not_about_themself(member, visit.me)
    slip = Slip(
        id=form.slip(),
        member=member,
        kind=kind,
        amount=form.amount("amount", visit.office.settings.decimals),
        note=form.line("note", "A note", MAX_NOTE_LENGTH, required=kind == "correction"),
        cashier=visit.me.id,
        corrects=corrects,
        till=till,
    )
    with form.blaming("amount", "funds", "malformed"):
        entry_id = await write_witnessed(visit, cashier.record, slip, now_ms())
    return redirect(f"/account/entries/{entry_id}")


async def _member_page(visit: Visit, member: int, form: Form, before: int) -> Response:
    holder = visit.office.directory.get(member)
    if holder is None or holder.kind != "member":
        raise Refusal("not_found", "There is no such member.")
    return visit.page(
        "office/member.html",
        holder=holder,
        form=form,
        slip=cashier.new_slip_id(),
        money=await visit.office.read(ledger.balance, MONEY, member_account(member)),
        **await statement_page(visit, member, "money", before),
    )
