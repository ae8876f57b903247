"""The live cash floor: its sessions, stakes, the staff's pages, the log and receipts."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from floorman.games.terms import Terms
from floorman.games.venue.base import AnyVenueGame
from floorman.games.venue.cash.commands import FloorStep, OfferStake
from floorman.games.venue.cash.game import CashFloor
from floorman.games.venue.cash.log import RECEIPTS, books_of, reversals
from floorman.money.transfers import MONEY
from floorman.office import access, cash_floor, tills
from floorman.office.live_events import reasons
from floorman.office.live_powers import VENUE_STAFF
from floorman.office.office import Office
from floorman.office.stakes import stake_name
from floorman.refusal import Refusal
from floorman.views.venue.cash_floor import FloorView, floor_view, said
from floorman.web import stake_form
from floorman.web.forms import Form, Posted, typed_text
from floorman.web.paging import Page, PageNumber
from floorman.web.routes.live import read_command
from floorman.web.rule_choices import current_choice
from floorman.web.sockets.feed_endpoint import feed
from floorman.web.sockets.feeds import View
from floorman.web.visit import Id, Visit, Visiting, as_json, needs, redirect

router = APIRouter(dependencies=[needs(*VENUE_STAFF)])

SESSIONS_LISTED = 30
LOG_PAGE_LENGTH = 100

_COMMANDS = msgspec.json.Decoder(FloorStep)


async def _session(visit: Visiting, number: Id) -> CashFloor:
    return await visit.site.cash_sessions.session(number)


Floor = Annotated[CashFloor, Depends(_session)]


def _view(office: Office, game: AnyVenueGame, now: int) -> FloorView:
    return floor_view(game.head, office.directory.in_person, now)


@feed("cash-floor")
async def _admit(visit: Visit, key: str) -> tuple[int, View]:
    access.check_power(visit.me, *VENUE_STAFF)
    if not (key.isascii() and key.isdigit() and len(key) < 16):
        raise Refusal("not_found", "There is no such live game.")
    return (await visit.site.cash_sessions.session(int(key))).id, _view


@router.get("/cash-floor")
async def front(visit: Visiting) -> Response:
    if floor := visit.site.cash_sessions.running():
        return redirect(f"/cash-floor/{floor.id}" + ("" if visit.me.may("floor") else "/cashier"))
    return await _sessions_page(visit, Form())


@router.get("/cash-floor/sessions")
async def sessions(visit: Visiting) -> Response:
    return await _sessions_page(visit, Form())


@router.post("/cash-floor")
async def open_session(visit: Visiting, form: Posted) -> Response:
    with form.attempt():
        name = form.line("name", "A name", 40, required=False) or "Cash games"
        await visit.site.cash_sessions.open(
            visit.me, name, needs_identity=bool(form["needs_identity"])
        )
        visit.site.feeds.screens_changed()
        return redirect("/cash-floor")
    return await _sessions_page(visit, form)


async def _sessions_page(visit: Visit, form: Form) -> Response:
    return visit.page(
        "cash_floor/sessions.html",
        form=form,
        running=visit.site.cash_sessions.running(),
        sessions=await visit.office.read(cash_floor.sessions, SESSIONS_LISTED),
    )


@router.get("/cash-floor/{number}")
async def floor_page(visit: Visiting, floor: Floor) -> Response:
    if floor.head.closed:
        return redirect(f"/cash-floor/{floor.id}/log")
    return visit.page("cash_floor/live.html", floor=floor, script="floor")


@router.get("/cash-floor/{number}/cashier", dependencies=[needs("cash", "manage")])
async def cashier_page(visit: Visiting, floor: Floor) -> Response:
    if floor.head.closed:
        return redirect(f"/cash-floor/{floor.id}/log")
    no_till = await visit.office.read(tills.is_wanting, visit.me, floor.book)
    return visit.page("cash_floor/live.html", floor=floor, script="cashier", no_till=no_till)


@router.post("/api/cash-floor/{number}/steps")
async def take_step(visit: Visiting, floor: Floor, request: Request) -> Response:
    command = await read_command(visit, _COMMANDS, request)
    lines = await visit.site.cash_sessions.submit(visit.me, floor, command)
    told = said(floor.head, lines, visit.office.directory.in_person)
    receipt = next((line.number for line in told if line.has_receipt), None)
    return as_json({"step": receipt, "said": [line.text for line in told]})


@router.get("/cash-floor/{number}/stakes", dependencies=[needs("manage")])
async def stake_page(visit: Visiting, floor: Floor, stake: int = 0) -> Response:
    terms = floor.head.stakes.get(stake)
    return _stake_page(visit, floor, _filled(stake, terms) if terms else Form())


@router.post("/cash-floor/{number}/stakes", dependencies=[needs("manage")])
async def offer_stake(visit: Visiting, floor: Floor, form: Posted) -> Response:
    room = visit.office.settings
    # What only an online stake needs. With real cards, each table has its own number of seats.
    form["book"], form["seats"], form["max_tables"] = MONEY, "2", "1"
    form["preset"] = current_choice(room.rules)
    with form.attempt():
        command = OfferStake(stake_form.read_terms(form, room), form.whole("stake", 0, 10**6, 0))
        await visit.site.cash_sessions.submit(visit.me, floor, command)
        return redirect(f"/cash-floor/{floor.id}")
    return _stake_page(visit, floor, form)


def _filled(stake: int, terms: Terms) -> Form:
    form = stake_form.filled_form(terms)
    usual = stake_name(
        terms.small_blind, terms.big_blind, terms.decimals, terms.symbol, terms.variant
    )
    form["stake"], form["unit"] = str(stake), typed_text(terms.unit, terms.decimals)
    form["name"] = "" if terms.name == usual else terms.name
    return form


def _stake_page(visit: Visit, floor: CashFloor, form: Form) -> Response:
    return visit.page("cash_floor/stake.html", floor=floor, form=form)


@router.get("/cash-floor/{number}/log")
async def log_page(
    visit: Visiting, floor: Floor, page: PageNumber = 1, receipts: bool = False
) -> Response:
    room = floor.head
    wanted = [line for line in room.log if line.deed.kind in RECEIPTS or not receipts]
    shown = Page(wanted[::-1], page, LOG_PAGE_LENGTH)
    why = await visit.office.read(reasons, floor.id)
    lines = list(shown.rows)
    return visit.page(
        "cash_floor/log.html",
        floor=floor,
        books=books_of(room.log),
        receipts=receipts,
        page=shown,
        lines=said(room, lines, visit.office.directory.in_person),
        why={line.number: why.get(line.entry) for line in lines if line.by},
    )


@router.get("/cash-floor/{number}/receipt/{step}")
async def receipt(visit: Visiting, floor: Floor, step: Id) -> Response:
    log = floor.head.log
    if not (1 <= step <= len(log) and log[step - 1].deed.kind in RECEIPTS):
        raise Refusal("not_found", "That step has no receipt.")
    line = log[step - 1]
    return visit.page(
        "cash_floor/receipt.html",
        floor=floor,
        line=line,
        original=log[line.deed.reverses - 1].deed if line.deed.reverses else None,
        reversed_by=reversals(log).get(step),
        person=visit.office.directory.in_person,
    )
