"""The operator's schedule: opening tournaments, once or by a standing order."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office.recurrence import next_start
from floorman.office.standing_orders import MAX_DAYS_AHEAD, Instruction
from floorman.office.tournaments import open_tournament
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.tournament.templates import TEMPLATES
from floorman.views.schedule import schedule
from floorman.web import plan_form
from floorman.web.forms import Form, Posted
from floorman.web.paging import Page, PageNumber
from floorman.web.rule_choices import rule_menu
from floorman.web.visit import Id, Visit, Visiting, needs, redirect

router = APIRouter(prefix="/office/tournaments", dependencies=[needs("manage")])

LISTED = 50
_TEMPLATES = {key: plan for key, plan in TEMPLATES.items() if not plan.private}


@router.get("")
async def schedule_page(visit: Visiting, page: PageNumber = 1) -> Response:
    live, orders = visit.office.live, visit.site.orders
    rows = await live.read(
        lambda _: schedule((game for game in live.room.tournaments.values() if not game.host), 0)
    )
    return visit.page(
        "office/tournaments.html",
        listed=Page(rows, page, LISTED),
        orders=[(order, orders.next_start(order, now_ms())) for order in orders.in_force.values()],
    )


@router.get("/new")
async def new_page(visit: Visiting, template: str = "freezeout") -> Response:
    if template not in _TEMPLATES:
        raise Refusal("not_found", "There is no such template.")
    form = plan_form.template_form(_TEMPLATES[template], visit.office.settings, now_ms())
    return _new_page(visit, form, template)


@router.post("/new")
async def new_tournament(visit: Visiting, form: Posted, template: str = "freezeout") -> Response:
    office, room, now = visit.office, visit.office.settings, now_ms()
    with form.attempt(), form.blaming("name", "repeated"):
        start = form.choice("start", ("time", "full", "weekly", "reopen"))
        starts_at = form.moment("starts_at", room.time_zone) if start == "time" else None
        recurrence = plan_form.read_recurrence(form) if start == "weekly" else None
        if recurrence:
            starts_at = next_start(recurrence, room.time_zone, now)
        plan, flights = plan_form.read_plans(form, room, starts_at, now)
        if start in ("time", "full"):
            number = await open_tournament(office, plan, flights, visit.me.id)
            return redirect(f"/tournament/{number}")
        days_ahead = form.whole("days_ahead", 1, MAX_DAYS_AHEAD) if recurrence else 0
        await visit.site.orders.place(Instruction(plan, visit.me.id, recurrence, days_ahead))
        await visit.site.orders.open_due(now_ms())
        return redirect("/office/tournaments")
    return _new_page(visit, form, template)


@router.post("/orders/{order}/stop")
async def stop_order(visit: Visiting, order: Id) -> Response:
    await visit.site.orders.stop(order)
    return redirect("/office/tournaments")


def _new_page(visit: Visit, form: Form, template: str) -> Response:
    return visit.page(
        "office/new_tournament.html",
        form=form,
        template=template,
        templates=_TEMPLATES,
        presets=rule_menu(visit.office.settings.rules),
        nights=plan_form.NIGHTS,
        flights=plan_form.FLIGHTS,
    )
