"""A tournament's own page."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.commands import Register, Unregister
from floorman.web.forms import Form, Posted
from floorman.web.visit import Id, Visit, Visiting, redirect

router = APIRouter(prefix="/tournament/{number}")


@router.get("")
async def tournament(visit: Visiting, number: Id) -> Response:
    return await _page(visit, number, Form())


@router.post("")
async def enter_or_leave(visit: Visiting, number: Id, form: Posted) -> Response:
    with form.attempt():
        do = form.choice("do", ("register", "ticket", "unregister"))
        pay = Register("ticket" if do == "ticket" else "balance")
        await visit.office.submit(
            visit.me, (number, 0), Unregister() if do == "unregister" else pay
        )
        return redirect(f"/tournament/{number}")
    return await _page(visit, number, form)


async def _page(visit: Visit, number: int, form: Form) -> Response:
    director = await visit.office.director(visit.me, number)
    game = visit.office.live.room.tournaments.get(number)
    table = game and game.table_of(visit.me.id)
    return visit.page(
        "tournament/page.html", director=director, form=form, number=number, table=table
    )
