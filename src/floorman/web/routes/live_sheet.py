"""The emergency sheet: all that staff need to finish an event on paper."""

from datetime import datetime
from zoneinfo import ZoneInfo

from fastapi import APIRouter
from starlette.responses import Response

from floorman.runtime.live import now_ms
from floorman.venue.proposals import break_order
from floorman.views.venue import clock_face, results
from floorman.views.venue.emergency import takings
from floorman.web.routes.live import names_in, staffed_event
from floorman.web.visit import Id, Visiting

router = APIRouter()


@router.get("/live/{number}/sheet")
async def emergency_sheet(visit: Visiting, number: Id) -> Response:
    event = await staffed_event(visit, number)
    standing, now = event.standing, now_ms()
    clock = standing.clock_at(now)
    return visit.page(
        "live/sheet.html",
        event=event,
        standing=standing,
        printed_at=datetime.fromtimestamp(now // 1000, ZoneInfo(visit.office.settings.time_zone)),
        clock=clock,
        level=clock.level,
        phase=clock_face.phase_of(standing),
        stakes_in_words=clock_face.stakes_in_words,
        prizes=clock_face.prize_bands(standing),
        finishes=results.finishes(standing),
        break_order=break_order(standing),
        money=takings(event),
        name=names_in(visit.office, event),
    )
