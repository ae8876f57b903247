"""The room's settings, and its maintenance."""

from typing import get_args

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office import colours, maintenance
from floorman.office.recurrence import wall_text, zone_named, zone_names
from floorman.office.settings import MAX_ROOM_NAME_LENGTH, Hosting
from floorman.runtime.live import now_ms
from floorman.web.forms import Form, Posted
from floorman.web.visit import Visit, Visiting, needs, redirect

router = APIRouter(prefix="/office/settings", dependencies=[needs("manage")])


@router.get("")
async def settings_page(visit: Visiting, saved: bool = False) -> Response:
    return settings_form_page(visit, Form(), saved=saved)


@router.post("")
async def save_settings(visit: Visiting, form: Posted) -> Response:
    zone = form["time_zone"].strip() or visit.office.settings.time_zone
    with form.attempt():
        with form.blaming("time_zone"):
            zone_named(zone)
        await visit.office.change_settings(
            time_zone=zone,
            name=form.line("room_name", "The room's name", MAX_ROOM_NAME_LENGTH),
            hosting=form.choice("hosting", get_args(Hosting)),
        )
        return redirect("/office/settings?saved=1")
    return settings_form_page(visit, form, saved=False)


@router.post("/maintenance")
async def schedule_maintenance(visit: Visiting, form: Posted) -> Response:
    office = visit.office
    with form.attempt():
        if form["call_off"]:
            await maintenance.call_off(office, now_ms())
        else:
            times = (form.moment(f, office.settings.time_zone) for f in ("starts_at", "ends_at"))
            starts_at, ends_at = times
            with form.blaming("ends_at"):
                await maintenance.schedule(office, starts_at, ends_at, now_ms())
        return redirect("/office/settings?saved=1")
    return settings_form_page(visit, form, saved=False)


def settings_form_page(visit: Visit, form: Form, *, saved: bool) -> Response:
    room = visit.office.settings
    accent, felt = room.colours or colours.USUAL
    stored = {
        "room_name": room.name,
        "hosting": room.hosting,
        "accent": accent,
        "felt": felt,
        "time_zone": room.time_zone,
    }
    if maintenance.announcement(visit.office, now_ms()):
        stored["starts_at"], stored["ends_at"] = (
            wall_text(at, room.time_zone) for at in room.maintenance
        )
    for name, value in stored.items():
        form[name] = form[name] or value
    return visit.page(
        "office/settings.html",
        form=form,
        saved=saved,
        now=now_ms(),
        zones=zone_names(),
    )
