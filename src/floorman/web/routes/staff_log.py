"""Reading the staff log."""

from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import Response

from floorman.money.amounts import format_amount
from floorman.office.cases import files
from floorman.office.office import Office
from floorman.store import staff_log
from floorman.web import deed_words
from floorman.web.forms import Form
from floorman.web.routes.integrity import case_path
from floorman.web.visit import Visiting, needs

router = APIRouter(prefix="/office", dependencies=[needs("manage")])

LISTED = 50


@router.get("/log")
async def log_page(
    visit: Visiting, before: Annotated[int | None, Query(ge=1, le=2**53)] = None
) -> Response:
    office = visit.office
    asked = {
        name: visit.request.query_params.get(name, "") for name in ("who", "area", "q", "until")
    }
    form, lines = Form(asked), []
    with form.attempt():
        wanted = staff_log.Wanted(
            member=form.whole("who", 0, 2**53) if form["who"] else None,
            area=form["area"],
            text=form.line("q", "A search", 100, required=False),
            until=form.moment("until", office.settings.time_zone) if form["until"] else None,
            before_line=before,
            not_under=[case_path(case) for case in await office.read(files.hidden_from, visit.me)],
        )
        lines = await office.read(staff_log.latest, wanted, LISTED + 1)
    people, areas = await office.read(staff_log.members_and_areas)
    names = {
        member: office.directory.person(member).name if member else "The command line"
        for member in people
    }
    known = _names_in(office)
    return visit.page(
        "office/log.html",
        form=form,
        asked=asked,
        lines=[
            (number, deed, deed_words.action(deed), deed_words.particulars(deed, known))
            for number, deed in lines[:LISTED]
        ],
        older=lines[LISTED - 1][0] if len(lines) > LISTED else None,
        names=names,
        areas={area: deed_words.area_name(area) for area in areas},
        last_link=await office.read(staff_log.last_link),
    )


def _names_in(office: Office) -> deed_words.Names:
    terms_of = office.live.room.terms_of

    def game_name(game: int) -> str | None:
        return terms.name if (terms := terms_of(game)) else None

    def amount(game: int, units: int) -> str | None:
        terms = terms_of(game)
        return format_amount(units, terms.decimals, terms.symbol) if terms else None

    return deed_words.Names(lambda member: office.directory.person(member).name, game_name, amount)
