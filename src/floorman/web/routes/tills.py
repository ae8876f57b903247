"""The tills: opening a shift, its movements, the count, and the record of past shifts."""

import asyncio
from collections.abc import Iterator
from datetime import datetime

from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.venue.cash.game import CashFloor
from floorman.games.venue.cash.log import RECEIPTS
from floorman.games.venue.event.game import LiveEvent
from floorman.money.transfers import MONEY
from floorman.office import tills
from floorman.office.cashier import MAX_NOTE_LENGTH, new_slip_id
from floorman.office.recurrence import zone_named
from floorman.office.tills import Movement, Shift
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.views.venue.desk import MoneyFact
from floorman.web import sheets
from floorman.web.forms import Form, Posted
from floorman.web.paging import Page, PageNumber
from floorman.web.visit import Id, Visit, Visiting, needs, redirect

router = APIRouter(prefix="/office/tills", dependencies=[needs("cash", "manage")])

LISTED = 50
_MOVEMENTS_LISTED = 1000
_MOST_OPEN = 1000
_MOST_KINDS_OF_NOTE = 40
_USUAL_NOTES = (5, 10, 20, 50, 100, 200, 500)
_WORDS = {"add_on": "Add-on", "buy_in": "Buy-in", "cash_out": "Cash-out"}

Told = tuple[Movement, str, str]
"""With what it was, and whom and which game it concerned."""


@router.get("")
async def tills_page(visit: Visiting, page: PageNumber = 1) -> Response:
    return await _list(visit, Form(), page)


@router.post("/open", dependencies=[needs("cash")])
async def open_shift(visit: Visiting, form: Posted) -> Response:
    office = visit.office
    with form.attempt():
        opening_float = form.amount("float", office.settings.decimals, if_empty=0)
        number = await office.write(tills.open_shift, visit.me.id, opening_float, now_ms())
        return redirect(f"/office/tills/{number}")
    return await _list(visit, form, 1)


@router.get("/{number}")
async def shift_page(visit: Visiting, number: Id, page: PageNumber = 1) -> Response:
    return await _shift_page(visit, number, Form(), page)


@router.post("/{number}/safe")
async def move_cash(visit: Visiting, number: Id, form: Posted) -> Response:
    office, shift = visit.office, await _shift(visit, number)
    with form.attempt():
        slip = form.slip()
        sign = 1 if form.choice("do", ("add", "drop")) == "add" else -1
        amount = sign * form.amount("amount", office.settings.decimals)
        note = form.line("why", "A note", MAX_NOTE_LENGTH, required=False)
        with form.blaming("amount", "funds", "malformed"):
            await office.write(tills.move_cash, shift.id, slip, amount, note, now_ms())
        return redirect(f"/office/tills/{shift.id}")
    return await _shift_page(visit, number, form)


@router.post("/{number}/close")
async def close_shift(visit: Visiting, number: Id, form: Posted) -> Response:
    office, shift = visit.office, await _shift(visit, number)
    with form.attempt():
        expected = form["expected"]
        form.require("", _is_number(expected.removeprefix("-")), "That form was incomplete.")
        counts = {note: form.whole(f"of_{note}", 0, 1_000_000, 0) for note in _notes_in(form)}
        await office.write(
            tills.close_shift,
            shift.id,
            {note: count for note, count in counts.items() if count},
            form.amount("coins", office.settings.decimals, if_empty=0),
            expected=int(expected),
            note=form.line("note", "A note", MAX_NOTE_LENGTH, required=False),
            by=visit.me.id,
            now=now_ms(),
        )
        return redirect(f"/office/tills/{shift.id}")
    return await _shift_page(visit, number, form)


@router.get("/{number}/sheet")
async def shift_sheet(visit: Visiting, number: Id, kind: sheets.Format = "csv") -> Response:
    office, shift = visit.office, await _shift(visit, number)
    visit.site.download_rate.spend(visit.me.id)
    zone, decimals = zone_named(office.settings.time_zone), office.settings.decimals
    told, expected = await _told(visit, shift), await office.read(tills.should_hold, shift)

    def row(at: int, what: str, about: str, amount: int) -> list[sheets.Cell]:
        when = datetime.fromtimestamp(at // 1000, zone).replace(tzinfo=None)
        return [when, what, about, sheets.figure(amount, decimals)]

    def rows() -> Iterator[list[sheets.Cell]]:
        yield ["Time", "What", "For", f"Amount in {office.settings.currency}"]
        yield row(shift.opened_at, "Float", cashier, shift.opening_float)
        yield from (row(moved.at, what, about, moved.amount) for moved, what, about in told)
        yield row(shift.closed_at or now_ms(), "Should hold", "", expected)
        if shift.closed_at:
            yield row(shift.closed_at, "Counted", "", shift.counted or 0)
            yield row(shift.closed_at, "Difference", shift.note, shift.difference)

    cashier = office.directory.person(shift.cashier).name
    sheet = await asyncio.to_thread(sheets.sheet_bytes, rows(), kind)
    return sheets.download(sheet, f"till-{shift.id}-{cashier}", kind)


def _is_number(typed: str) -> bool:
    return typed.isdecimal() and len(typed) < 18


def _notes_in(form: Form) -> list[int]:
    return [int(word) for word in form["notes"].split()[:_MOST_KINDS_OF_NOTE] if _is_number(word)]


def _usual_notes(visit: Visit) -> list[int]:
    """Those of the room's open events, if they name any."""
    events = (event for event in visit.site.live_events.running() if event.book == MONEY)
    named = {note for event in events for note in event.standing.programme.banknotes}
    unit = 10 ** (visit.office.settings.decimals or 2)
    return sorted(named or (note * unit for note in _USUAL_NOTES), reverse=True)


async def _shift(visit: Visit, number: int) -> Shift:
    shift = await visit.office.read(tills.shift_by_id, number)
    if shift.cashier != visit.me.id and not visit.me.may("manage"):
        raise Refusal("forbidden", "That is another cashier's till.")
    return shift


async def _told(visit: Visit, shift: Shift) -> list[Told]:
    movements = await visit.office.read(tills.movements, shift)
    names: dict[int | None, str] = {}
    payers: dict[tuple[int | None, int | None], int] = {}
    for number in {moved.game for moved in movements if moved.game}:
        game = await visit.site.live_events.game(number)
        if isinstance(game, LiveEvent):
            names[number] = game.plan.name
            for line in game.head.log:
                if isinstance(line.fact, MoneyFact):
                    payers[number, line.entry] = line.fact.member
        elif isinstance(game, CashFloor):
            names[number] = game.head.session.name
            for each in game.head.log:
                if each.deed.kind in RECEIPTS:
                    payers[number, each.entry] = each.deed.member
    told = []
    for moved in movements:
        what = _WORDS.get(moved.reason, moved.reason.capitalize())
        if moved.reason == "safe":
            what = "From the safe" if moved.amount > 0 else "To the safe"
        member = moved.member or payers.get((moved.game, moved.seq))
        who = visit.office.directory.person(member).name if member else ""
        told.append(
            (moved, what, ", ".join(filter(None, (who, names.get(moved.game), moved.note))))
        )
    return told


async def _list(visit: Visit, form: Form, page: int) -> Response:
    office, me = visit.office, visit.me
    only = {} if me.may("manage") else {"cashier": me.id}
    open_now = await office.read(tills.shifts, _MOST_OPEN, closed_at=None, **only)
    listed = await office.read(tills.shifts, LISTED + 1, (page - 1) * LISTED, **only)
    on_shift = {shift.cashier for shift in open_now}
    takings = await office.read(tills.takings)
    return visit.page(
        "office/tills.html",
        form=form,
        open_now=[(shift, await office.read(tills.should_hold, shift)) for shift in open_now],
        can_open=me.may("cash") and me.id not in on_shift,
        no_shift={
            cashier: amount
            for cashier, amount in takings.items()
            if cashier not in on_shift and (cashier == me.id or me.may("manage"))
        },
        closed=[shift for shift in listed[:LISTED] if shift.closed_at],
        older=page + 1 if len(listed) > LISTED else None,
        person=office.directory.person,
    )


async def _shift_page(visit: Visit, number: int, form: Form, page: int = 1) -> Response:
    office, shift = visit.office, await _shift(visit, number)
    told = await _told(visit, shift)
    amounts = [moved.amount for moved, _, _ in told if moved.reason != "safe"]
    return visit.page(
        "office/till.html",
        form=form,
        shift=shift,
        expected=await office.read(tills.should_hold, shift),
        cash_in=sum(amount for amount in amounts if amount > 0),
        cash_out=-sum(amount for amount in amounts if amount < 0),
        from_safe=sum(moved.amount for moved, _, _ in told if moved.reason == "safe"),
        told=Page(told[::-1], page, _MOVEMENTS_LISTED),
        notes=_notes_in(form) or _usual_notes(visit),
        slip=new_slip_id(),
        person=office.directory.person,
    )
