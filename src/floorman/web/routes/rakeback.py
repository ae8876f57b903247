"""Rakeback: its rates, a period's preview, paying it, and what was paid."""

from datetime import timedelta

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office import bookkeeper, members, rakeback, staff
from floorman.office.periods import Period
from floorman.office.rakeback import EVERYONE, MOST_DAYS, WHOLE, Paid, Share
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.web import sheets
from floorman.web.forms import Form, Posted, typed_text
from floorman.web.member_field import named_member
from floorman.web.paging import PageNumber
from floorman.web.reports.grid import Column, Grid, Row, Window, download
from floorman.web.reports.period_form import days_up_to, read_period
from floorman.web.visit import Id, Visit, Visiting, needs, redirect
from floorman.web.witness import write_witnessed

router = APIRouter(prefix="/office/cashier/rakeback", dependencies=[needs("cash", "manage")])

PERIODS_LISTED = 120
_FIRST_PERIOD_DAYS = 7
_COLUMNS = [
    Column("Member", "text"),
    Column("Number", "text", roomy=True),
    Column("Rake"),
    Column("Rate", "rate"),
    Column("Rakeback"),
]


@router.get("")
async def rakeback_page(visit: Visiting, page: PageNumber = 1) -> Response:
    return await _front_page(visit, Form(), page)


@router.post("/rates", dependencies=[needs("manage")])
async def set_rakeback_rate(visit: Visiting, form: Posted) -> Response:
    with form.attempt():
        if form.choice("do", ("room", "member")) == "room":
            await write_witnessed(visit, rakeback.set_rate, EVERYONE, _rate(form, "room_rate"))
        else:
            member = await named_member(visit, form, "member")
            with form.blaming("member"):
                staff.check_not_about_themself(member.id, visit.me)
            visit.posted = {"do": "member", "member": str(member.id), "rate": form["rate"]}
            await write_witnessed(visit, rakeback.set_rate, member.id, _rate(form, "rate"))
        return redirect(router.prefix)
    return await _front_page(visit, form, 1)


@router.get("/preview")
async def preview_page(visit: Visiting, page: PageNumber = 1) -> Response:
    return await _preview_page(visit, Form(visit.request.query_params), page)


@router.post("/pay", dependencies=[needs("cash")])
async def pay_rakeback(visit: Visiting, form: Posted) -> Response:
    office = visit.office
    with form.attempt():
        form.require("", all((form["from"], form["to"])), "That form was incomplete.")
        period = read_period(form, await _next_period(visit), MOST_DAYS)
        seen = form.whole("seen", 0, 2**62)
        zone = office.settings.time_zone
        await bookkeeper.catch_up(office)
        number = await write_witnessed(
            visit, rakeback.grant, period, seen, visit.me.id, zone, now_ms()
        )
        await office.write(rakeback.pay_some, now_ms())
        return redirect(f"{router.prefix}/{number}")
    return await _preview_page(visit, form, 1)


@router.get("/{number}")
async def paid_page(visit: Visiting, number: Id, page: PageNumber = 1) -> Response:
    office, paid = visit.office, await _paid(visit, number)
    shares = await office.read(rakeback.shares_paid, number, *Window.of_page(page))
    return visit.page(
        "office/books/rakeback_paid.html",
        paid=paid,
        grid=_grid(shares, _names(visit, shares)),
        page=page,
        being_paid=await office.read(rakeback.is_being_paid),
        person=office.directory.person,
    )


@router.get("/{number}/sheet")
async def paid_sheet(visit: Visiting, number: Id, kind: sheets.Format = "csv") -> Response:
    office, period = visit.office, (await _paid(visit, number)).period
    visit.site.download_rate.spend(visit.me.id)
    grid = await office.read(
        lambda connection: _grid(
            rakeback.shares_paid(connection, number, *Window()), members.every_name(connection)
        )
    )
    return await download(grid, office.settings, f"rakeback-{period.first}-to-{period.last}", kind)


def _rate(form: Form, field: str) -> int | None:
    form[field] = form[field].strip().removesuffix("%")
    if not form[field]:
        return None
    rate = form.amount(field, 2)
    form.require(field, rate <= WHOLE, "Rakeback is at most 100 percent.")
    return rate


def _names(visit: Visit, shares: list[Share]) -> dict[int, str]:
    return {share.member: visit.office.directory.person(share.member).name for share in shares}


def _grid(shares: list[Share], names: dict[int, str]) -> Grid:
    rows = [Row((names[s.member], *s), f"/office/members/{s.member}") for s in shares]
    return Grid(_COLUMNS, rows)


async def _paid(visit: Visit, number: int) -> Paid:
    for paid in await visit.office.read(rakeback.paid_periods, 1, id=number):
        return paid
    raise Refusal("not_found", "No such rakeback has been paid.")


async def _next_period(visit: Visit) -> Period:
    last = rakeback.last_payable_day(visit.office.settings.time_zone, now_ms())
    for paid in await visit.office.read(rakeback.paid_periods, 1):
        first = paid.period.last + timedelta(1)
        return Period(first, min(max(first, last), first + timedelta(MOST_DAYS - 1)))
    return days_up_to(last, _FIRST_PERIOD_DAYS)


async def _front_page(visit: Visit, form: Form, page: int) -> Response:
    office = visit.office
    rate = await office.read(rakeback.room_rate)
    form["from"], form["to"] = map(str, await _next_period(visit))
    if form.at_fault != "room_rate":
        form["room_rate"] = typed_text(rate, 2)
    return visit.page(
        "office/books/rakeback.html",
        form=form,
        rate=rate,
        rates=await office.read(rakeback.own_rates, *Window.of_page(page)),
        page=page,
        periods=await office.read(rakeback.paid_periods, PERIODS_LISTED),
        person=office.directory.person,
    )


async def _preview_page(visit: Visit, form: Form, page: int) -> Response:
    office, period, preview, bar = visit.office, None, None, Form()
    with form.attempt():
        period = read_period(form, await _next_period(visit), MOST_DAYS)
        with bar.attempt():
            await office.read(rakeback.check_payable, period, office.settings.time_zone, now_ms())
        if bar.code != "repeated" and await bookkeeper.catch_up(office):
            preview = await office.read(rakeback.preview, period, *Window.of_page(page))
    return visit.page(
        "office/books/rakeback_preview.html",
        form=form,
        period=period,
        bar=bar.reason,
        preview=preview,
        grid=preview and _grid(preview.shares, _names(visit, preview.shares)),
        page=page,
    )
