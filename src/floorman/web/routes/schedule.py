"""The operator's schedule: opening tournaments, once or by a standing order."""

from fastapi import APIRouter, Depends
from starlette.responses import Response

from floorman.office.tournaments import open_tournament
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.tournament.templates import TEMPLATES
from floorman.web import plan_form
from floorman.web.forms import Form, Posted
from floorman.web.rule_choices import rule_choices
from floorman.web.visit import Visit, Visiting, redirect, staff_only

router = APIRouter(prefix="/office/tournaments", dependencies=[Depends(staff_only)])

_TEMPLATES = {key: plan for key, plan in TEMPLATES.items() if not plan.private}


@router.get("/new")
async def new_page(visit: Visiting, template: str = "freezeout") -> Response:
    if template not in _TEMPLATES:
        raise Refusal("not_found", "There is no such template.")
    form = plan_form.template_form(_TEMPLATES[template], visit.office.settings)
    return _new_page(visit, form, template)


@router.post("/new")
async def new_tournament(visit: Visiting, form: Posted, template: str = "freezeout") -> Response:
    office, room = visit.office, visit.office.settings
    with form.attempt(), form.blaming("name", "repeated"):
        start = form.choice("start", ("time", "full"))
        starts_at = form.moment("starts_at", room.time_zone) if start == "time" else None
        plan, flights = plan_form.read_plans(form, room, starts_at, now_ms())
        return redirect(f"/tournament/{await open_tournament(office, plan, flights, visit.me.id)}")
    return _new_page(visit, form, template)


def _new_page(visit: Visit, form: Form, template: str) -> Response:
    return visit.page(
        "office/new_tournament.html",
        form=form,
        template=template,
        templates=_TEMPLATES,
        presets=[choice[:2] for choice in rule_choices(visit.office.settings.rules)],
        nights=plan_form.NIGHTS,
        flights=plan_form.FLIGHTS,
    )
