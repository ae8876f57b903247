"""Planning a live event, opening it, changing its plan and printing it."""

import asyncio
from hashlib import sha256

import msgspec
from fastapi import APIRouter
from msgspec.structs import replace
from starlette.responses import Response

from floorman.games.venue.event.commands import Replan
from floorman.games.venue.event.game import LiveEvent
from floorman.money.transfers import MONEY, PLAY, is_tab, tab_of
from floorman.office import play_chips
from floorman.office.groups import Group
from floorman.office.names import clean_name
from floorman.rules.loading import preset
from floorman.tournament.plan import Plan
from floorman.venue import forecast
from floorman.venue.chip_sets import CHIP_SETS
from floorman.venue.planner import propose
from floorman.venue.programme import Programme
from floorman.web import wishes_form
from floorman.web.blind_chart import blind_chart
from floorman.web.floor_form import MAX_WHY_LENGTH
from floorman.web.forms import Form, Posted
from floorman.web.host_form import read_currency
from floorman.web.plan_form import FLIGHTS, NIGHTS
from floorman.web.programme_form import offered_form, read_programmes
from floorman.web.routes.hosting import check_may_host, own_groups
from floorman.web.routes.live import staffed_event
from floorman.web.rule_choices import rule_menu
from floorman.web.visit import Id, Visit, Visiting, redirect

router = APIRouter()

_NEW_GROUP = "new"
_USUAL_BANKNOTES = {"€": "5 10 20 50 100 200", "$": "1 5 10 20 50 100", "£": "5 10 20 50"}


@router.get("/live/new")
async def plan_page(visit: Visiting) -> Response:
    """The questions, and then the plan that answers them."""
    books, query = await _books(visit), visit.request.query_params
    answers = Form(query) if "players" in query else wishes_form.blank_form()
    answers["book"] = query.get("book") or next(iter(books))
    if "players" in query and "again" not in query:
        with answers.attempt():
            wishes = wishes_form.read_wishes(answers)
            group = books[answers.choice("book", books)]
            programme = await asyncio.to_thread(propose, wishes)
            plan = _in_book(visit, programme.plan, answers["book"], group)
            programme = replace(programme, plan=plan)
            form = offered_form(programme, visit.office.settings.time_zone)
            form["prize_unit"] = ""
            if plan.book == MONEY:
                form["banknotes"] = _USUAL_BANKNOTES.get(plan.symbol, "")
            return _editor(visit, form, plan, _forecast(programme))
    names = {MONEY: "The room's books", PLAY: "Play chips", _NEW_GROUP: "A new group of friends"}
    return visit.page(
        "live/plan_questions.html",
        form=answers,
        books=[(key, group.name if group else names[key]) for key, group in books.items()],
        sets=[
            *((key, chips.name) for key, chips in CHIP_SETS.items()),
            (wishes_form.OWN_CHIPS, "My own list"),
        ],
        chip_rows=wishes_form.chip_rows(answers),
    )


@router.post("/live/new")
async def open_event(visit: Visiting, form: Posted) -> Response:
    books, room = await _books(visit), visit.office.settings
    book = Form({"book": next(iter(books)), **visit.request.query_params}).choice("book", books)
    base = _in_book(visit, Plan(name="", levels=(), starting_stack=0), book, books[book])
    outlook: dict[str, object] = {}
    with form.attempt():
        if book == _NEW_GROUP:
            decimals, symbol = read_currency(form, room, None)
            base = replace(base, decimals=decimals, symbol=symbol)
        programme, flights = read_programmes(form, base, room)
        outlook = _forecast(programme)
        if form["then"] == "print":
            return visit.page("live/plan_print.html", **outlook)
        if form["then"] == "save" and is_tab(base.book):
            form.require("starts_at", not flights, "Only the room's own events have flights.")
            return await _open_at_home(visit, form, programme, books[book])
        if form["then"] == "save":
            number = await visit.site.live_events.open(visit.me, programme, flights)
            return redirect(f"/live/{number}")
    return _editor(visit, form, base, outlook)


@router.get("/live/{number}/plan")
async def amend_page(visit: Visiting, number: Id) -> Response:
    event = await staffed_event(visit, number, "manage")
    programme = event.standing.programme
    form = offered_form(programme, visit.office.settings.time_zone)
    form["edition"] = _edition(programme)
    return _editor(visit, form, programme.plan, _forecast(programme), event)


@router.post("/live/{number}/plan")
async def amend(visit: Visiting, number: Id, form: Posted) -> Response:
    event = await staffed_event(visit, number, "manage")
    old = event.standing.programme
    outlook: dict[str, object] = {}
    with form.attempt():
        programme, _ = read_programmes(form, old.plan, visit.office.settings)
        outlook = _forecast(programme)
        if form["then"] == "print":
            return visit.page("live/plan_print.html", event=event, **outlook)
        if form["then"] == "save":
            if programme != old:
                seen, form["edition"] = form["edition"], _edition(old)
                reason = "Someone has changed the plan meanwhile. Save again to replace theirs."
                form.require("", seen == form["edition"], reason)
                why = form.line("guarantee_why", "A reason", MAX_WHY_LENGTH, required=False)
                await visit.site.live_events.submit(visit.me, number, Replan(programme, why=why))
            return redirect(f"/live/{number}")
    return _editor(visit, form, old.plan, outlook, event)


@router.get("/live/{number}/plan/print")
async def print_page(visit: Visiting, number: Id) -> Response:
    event = await staffed_event(visit, number, "manage", "floor", "cash")
    outlook = _forecast(event.standing.programme)
    return visit.page("live/plan_print.html", event=event, **outlook)


async def _books(visit: Visit) -> dict[str, Group | None]:
    """Where this visitor may open an event, the likeliest first."""
    check_may_host(visit)
    rooms = (MONEY, PLAY) if visit.member and visit.member.may("manage") else ()
    groups = {str(group.id): group for group in await own_groups(visit)}
    return {**dict.fromkeys(rooms), **groups, _NEW_GROUP: None}


def _in_book(visit: Visit, plan: Plan, book: str, group: Group | None) -> Plan:
    room = visit.office.settings
    if book == PLAY:
        return replace(plan, book=PLAY, decimals=play_chips.DECIMALS, rules=room.rules)
    decimals, symbol = group.unit if group else (room.decimals, room.symbol)
    plan = replace(plan, decimals=decimals, symbol=symbol)
    if book == MONEY:
        return replace(plan, book=MONEY, rules=room.rules)
    name = group.name if group else "Poker night"
    return replace(plan, name=name, book=tab_of(group.id if group else 0), rules=preset("home"))


async def _open_at_home(
    visit: Visit, form: Form, programme: Programme, group: Group | None
) -> Response:
    host, session = visit.member, None
    if host is None:
        name = form.read("player", clean_name)
        guest, session = await visit.site.reception.welcome_guest(visit.network, name)
        host = visit.office.directory.get(guest)
        assert host
    path = f"/live/{await visit.site.live_events.open_at_home(host, programme, group)}/desk"
    return await visit.enter(session, path) if session else redirect(path)


def _edition(programme: Programme) -> str:
    return sha256(msgspec.json.encode(programme)).hexdigest()[:16]


def _forecast(programme: Programme) -> dict[str, object]:
    entries = max(2, programme.expected_stacks)
    end = forecast.expected_end(programme, entries)
    steps = list(forecast.timetable(programme, max(end.number, len(programme.plan.levels))))
    return {
        "programme": programme,
        "entries": entries,
        "end": end,
        "steps": steps,
        "chart": blind_chart(steps, end.ends),
        "shortfalls": forecast.shortfalls(programme, entries),
    }


def _editor(
    visit: Visit, form: Form, base: Plan, outlook: dict[str, object], event: LiveEvent | None = None
) -> Response:
    on_tab = is_tab(base.book)
    return visit.page(
        "live/plan.html",
        form=form,
        event=event,
        answers=visit.request.url.query,
        on_tab=on_tab,
        asks_currency=base.book == tab_of(0),
        chip_rows=wishes_form.chip_rows(form),
        presets=rule_menu(base.rules),
        nights=NIGHTS,
        flights="" if event or on_tab else FLIGHTS,
        **outlook,
    )
