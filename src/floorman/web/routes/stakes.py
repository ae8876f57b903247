"""The operator's stakes: opening, changing and closing them."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.commands import Change, Changes, CloseGame
from floorman.office.stakes import open_stake
from floorman.web import stake_form
from floorman.web.forms import Form, Posted
from floorman.web.routes.lobby import rows_for
from floorman.web.routes.tables import invite_url
from floorman.web.rule_choices import rule_menu
from floorman.web.visit import Id, Visit, Visiting, needs, redirect

router = APIRouter(prefix="/office", dependencies=[needs("manage")])


@router.get("/stakes")
async def stakes(visit: Visiting) -> Response:
    rows = [row for row in await rows_for(visit) if row.book != "tab"]
    closing = await visit.office.live.read(
        lambda games: {number for number, game in games.items() if game.stake.closing}
    )
    return visit.page("office/stakes.html", rows=rows, closing=closing)


@router.get("/stakes/new")
async def new_stake_page(visit: Visiting) -> Response:
    return _new_stake_page(visit, stake_form.blank_form(visit.office.settings))


@router.post("/stakes/new")
async def new_stake(visit: Visiting, form: Posted) -> Response:
    with form.attempt(), form.blaming("name", "repeated"):
        terms = stake_form.read_terms(form, visit.office.settings)
        number = await open_stake(visit.office, terms, visit.me.id)
        return redirect(f"/office/stakes/{number}?done=opened")
    return _new_stake_page(visit, form)


@router.get("/stakes/{number}")
async def stake_page(visit: Visiting, number: Id, done: str = "") -> Response:
    form = stake_form.filled_form(visit.office.door.cash_game(visit.me, number).terms)
    return await _stake_page(visit, number, form, done)


@router.post("/stakes/{number}")
async def change_stake(visit: Visiting, number: Id, form: Posted) -> Response:
    terms = visit.office.door.cash_game(visit.me, number).terms
    with form.attempt():
        changes = stake_form.read_changes(form, terms)
        if changes != Changes():
            await visit.office.submit(visit.me, (number, 0), Change(changes=changes))
        return redirect(f"/office/stakes/{number}?done=changed")
    return await _stake_page(visit, number, form, "")


@router.post("/stakes/{number}/close")
async def close_stake(visit: Visiting, number: Id) -> Response:
    await visit.office.submit(visit.me, (number, 0), CloseGame())
    return redirect("/office/stakes")


def _new_stake_page(visit: Visit, form: Form) -> Response:
    presets = rule_menu(visit.office.settings.rules)
    return visit.page("office/new_stake.html", form=form, presets=presets)


async def _stake_page(visit: Visit, number: int, form: Form, done: str) -> Response:
    game = visit.office.door.cash_game(visit.me, number)
    return visit.page(
        "office/stake.html",
        number=number,
        terms=game.terms,
        form=form,
        done=done,
        switches=stake_form.SWITCHES,
        link=await invite_url(visit, number),
    )
