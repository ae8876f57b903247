"""The one-time page that makes the owner."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office.founding import currency
from floorman.office.names import clean_name
from floorman.office.passwords import check_password
from floorman.office.recurrence import zone_named, zone_names
from floorman.office.settings import MAX_ROOM_NAME_LENGTH
from floorman.web.forms import Form, Posted
from floorman.web.rule_choices import chosen_rules, current_choice, rule_choices
from floorman.web.visit import Visit, Visiting

router = APIRouter()


@router.get("/setup/{token}")
async def setup_page(visit: Visiting, token: str) -> Response:
    visit.site.founding.check(token)
    room = visit.office.settings
    form = Form({"currency": room.currency, "preset": current_choice(room.rules)})
    return _page(visit, form)


@router.post("/setup/{token}")
async def set_up(visit: Visiting, token: str, form: Posted) -> Response:
    visit.site.founding.check(token)
    form["time_zone"] = form["time_zone"].strip() or visit.office.settings.time_zone
    with form.attempt(), form.blaming("name", "illegal"):
        session = await visit.site.founding.found(
            owner=form.read("name", clean_name),
            password=form.read("password", check_password),
            room=form.line("room_name", "The room's name", MAX_ROOM_NAME_LENGTH),
            money=form.read("currency", currency),
            zone=form.read("time_zone", zone_named).key,
            rules=chosen_rules(form, visit.office.settings.rules),
        )
        came_to_play = visit.site.demo or form["preset"] == "home"
        return await visit.enter(session, "/lobby" if came_to_play else "/office/today")
    return _page(visit, form)


def _page(visit: Visit, form: Form) -> Response:
    return visit.page(
        "setup.html",
        form=form,
        presets=rule_choices(visit.office.settings.rules),
        zones=zone_names(),
    )
