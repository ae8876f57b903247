"""A live event's payouts, its prize table, and closing its books."""

from datetime import date

from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.venue.event import commands
from floorman.games.venue.event.game import LiveEvent
from floorman.money.banknotes import count_out
from floorman.office import live_desk, tills
from floorman.office.cashier import new_slip_id
from floorman.office.register.words import words_of
from floorman.runtime.live import now_ms
from floorman.tournament import state
from floorman.tournament.prizes import bands
from floorman.views.venue import desk, payouts
from floorman.views.venue.payouts import Due
from floorman.web.floor_form import bands_text, read_bands
from floorman.web.forms import Form, Posted, typed_text
from floorman.web.paging import Page, PageNumber
from floorman.web.routes.live import staffed_event
from floorman.web.routes.live_desk import money_words, name_at
from floorman.web.visit import Id, Visit, Visiting, redirect

router = APIRouter(prefix="/live/{number}/payouts")

LISTED = 100
_FORMS: tuple[state.Form, ...] = ("cash", "balance", "ticket")
_AT_THE_TILL: dict[str, type[commands.AtTheTill]] = {
    "pay": commands.Pay,
    "take_back": commands.TakeBack,
    "write_off": commands.WriteOff,
}


async def _event(visit: Visit, number: int) -> LiveEvent:
    return await staffed_event(visit, number, "cash", "manage")


@router.get("")
async def payouts_page(visit: Visiting, number: Id, q: str = "", page: PageNumber = 1) -> Response:
    return await _list(visit, await _event(visit, number), Form(), q[:100], page)


@router.post("/prizes")
async def set_prizes(visit: Visiting, number: Id, form: Posted) -> Response:
    event = await staffed_event(visit, number, "manage")
    with form.attempt(), form.blaming("prizes"):
        typed = "" if form["do"] == "reset" else form["prizes"]
        command = commands.SetPrizes(read_bands(typed, event.plan.decimals), slip=form.slip(40))
        await visit.site.live_events.submit(visit.me, event.id, command)
        return redirect(f"/live/{event.id}/payouts")
    return await _list(visit, event, form)


@router.post("/close")
async def close_books(visit: Visiting, number: Id, form: Posted) -> Response:
    event = await _event(visit, number)
    with form.attempt():
        seen = form["steps"] == str(len(event.head.log)) or event.head.closed
        form.require("", seen, "Something has changed. Read the summary again before you close.")
        if not event.head.closed:
            await visit.site.live_events.submit(visit.me, event.id, commands.CloseBooks())
        return redirect(f"/live/{event.id}/payouts")
    return await _list(visit, event, form)


@router.get("/{member}")
async def payee_page(visit: Visiting, number: Id, member: Id) -> Response:
    return await _payee(visit, await _event(visit, number), member, Form())


@router.post("/{member}")
async def settle(visit: Visiting, number: Id, member: Id, form: Posted) -> Response:
    event = await _event(visit, number)
    with form.attempt():
        do, _, how = form["do"].rpartition("_")
        form.require("", do in _AT_THE_TILL and how in _FORMS, "Choose what to do.")
        command = _AT_THE_TILL[do](
            member=member,
            amount=form.amount("ticket" if how == "ticket" else "amount", event.plan.decimals),
            form=next(each for each in _FORMS if each == how),
            slip=form.slip(40),
        )
        line = await visit.site.live_events.submit(visit.me, event.id, command)
        tail = f"receipt/{line.number}" if line and do != "write_off" else "payouts"
        return redirect(f"/live/{event.id}/{tail}")
    return await _payee(visit, event, member, form)


def _overdue_since(visit: Visit, event: LiveEvent, due: Due) -> date | None:
    days = event.rules.tournament.prize_business_days
    return live_desk.missed_day(due, days, visit.office.settings.time_zone, now_ms())


async def _list(visit: Visit, event: LiveEvent, form: Form, q: str = "", page: int = 1) -> Response:
    office, standing, log = visit.office, event.standing, event.head.log
    dues, steps = payouts.dues(standing, log), len(log)
    books, table = payouts.books(standing, log), bands(standing.prizes())
    over = standing.director.stage not in ("registering", "running")
    settlement = None
    if event.host and over:
        changes = await office.read(live_desk.changes_by, event.id)
        settlement = payouts.settle_up(standing, changes, event.host)
    involved = {*dues, *(member for payment in settlement or () for member in payment[:2])}
    names = await office.read(live_desk.names, event.book, list(involved))
    names = {m: names.get(m) or office.directory.person(m).name for m in involved}
    found = [
        due
        for member, due in dues.items()
        if all(word in " ".join(words_of(f"{names[member]} {member}")) for word in words_of(q))
    ]
    if not form.at_fault:
        form["prizes"] = bands_text(table, event.plan.decimals)
    edit = standing.edited_prizes
    return visit.page(
        "live/payouts.html",
        form=form,
        q=q,
        dues=Page(found, page, LISTED),
        names=names,
        overdue={m: day for m, due in dues.items() if (day := _overdue_since(visit, event, due))},
        overpaid=sum(standing.overpaid().values()),
        books=books,
        over=over,
        steps=steps,
        bands=table,
        edit_is_unfit=bool(edit) and list(edit or ()) != standing.prizes(),
        settlement=settlement,
        slip=new_slip_id(),
        **money_words(event),
    )


async def _payee(visit: Visit, event: LiveEvent, member: int, form: Form) -> Response:
    no_till = await visit.office.read(tills.is_wanting, visit.me, event.book)
    name, standing, log = await name_at(visit, event, member), event.standing, event.head.log
    due = payouts.dues(standing, log).get(member, Due(member))
    money = abs(due.owed.get(0, 0))
    form["amount"] = form["amount"] or typed_text(money, event.plan.decimals)
    return visit.page(
        "live/payee.html",
        form=form,
        name=name,
        due=due,
        overdue=_overdue_since(visit, event, due),
        counted=count_out(money, standing.programme.banknotes),
        sales=list(desk.sales(standing, log, lambda _: name, member)),
        typed_text=typed_text,
        slip=new_slip_id(),
        no_till=no_till,
        **money_words(event),
    )
