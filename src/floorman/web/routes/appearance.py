"""The room's colours and its announcements."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office import announcements, colours
from floorman.runtime.live import now_ms
from floorman.web.forms import Posted
from floorman.web.languages import LANGUAGES
from floorman.web.routes.settings import settings_form_page
from floorman.web.visit import Id, Visiting, needs, redirect

router = APIRouter()

_SAVED = "/office/settings?saved=1"


@router.get("/colours.css")
async def colours_sheet(visit: Visiting) -> Response:
    """Pages put the colours in its address, so a browser may keep it."""
    chosen = visit.office.settings.colours
    kept = {"Cache-Control": "max-age=86400"}
    return Response(colours.stylesheet(*chosen) if chosen else "", 200, kept, "text/css")


@router.post("/office/settings/colours", dependencies=[needs("manage")])
async def change_colours(visit: Visiting, form: Posted) -> Response:
    with form.attempt():
        chosen = None
        if not form["reset"]:
            chosen = form.read("accent", colours.accent_from), form.read("felt", colours.felt_from)
        await visit.office.change_settings(colours=chosen)
        return redirect(_SAVED)
    return settings_form_page(visit, form, saved=False)


@router.post("/office/settings/announcements", dependencies=[needs("manage")])
async def announce(visit: Visiting, form: Posted) -> Response:
    now, zone = now_ms(), visit.office.settings.time_zone
    with form.attempt():
        texts = {
            code: text
            for code in LANGUAGES
            if (text := form.line(f"text_{code}", "It", announcements.MAX_LENGTH, required=False))
        }
        form.require("text_en", bool(texts), "Write it in at least one language.")
        starts_at = form.moment("shown_from", zone) if form["shown_from"].strip() else now
        ends_at = form.moment("shown_until", zone)
        with form.blaming("shown_until", "malformed"):
            await visit.office.write(announcements.add, texts, starts_at, ends_at, now)
        return _tell_everyone(visit)
    return settings_form_page(visit, form, saved=False)


@router.post("/office/settings/announcements/{id}/withdraw", dependencies=[needs("manage")])
async def withdraw_announcement(visit: Visiting, id: Id) -> Response:
    await visit.office.write(announcements.withdraw, id, now_ms())
    return _tell_everyone(visit)


def _tell_everyone(visit: Visiting) -> Response:
    visit.office.reload_settings()
    announcements.keep(visit.office, now_ms())
    return redirect(_SAVED)
