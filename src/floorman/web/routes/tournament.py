"""A tournament's own pages: entering it, following it, ruling on it and cancelling it."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.commands import Cancel, Register, Unregister
from floorman.office import access
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store.hands import game_kind
from floorman.tournament import cancelling
from floorman.tournament.refunds import OPTIONS
from floorman.tournament.state import Director
from floorman.web import floor_form, sheets
from floorman.web.forms import Form, Posted
from floorman.web.paging import Page, PageNumber
from floorman.web.results_export import standings_csv
from floorman.web.routes.house_rules import topics
from floorman.web.routes.live_public import go_to_players_page
from floorman.web.tournament_page import Asking, is_floor, tournament_page
from floorman.web.visit import Id, Visit, Visiting, redirect

router = APIRouter(prefix="/tournament/{number}")

REFUNDS_SHOWN = 100


@router.get("")
async def tournament(visit: Visiting, number: Id, asked: Asking) -> Response:
    online = number in visit.office.live.room.tournaments
    if not online and await visit.office.read(game_kind, number) == "live_event":
        return await go_to_players_page(visit, number)
    return await tournament_page(visit, number, asked, Form())


@router.post("")
async def enter_or_withdraw(visit: Visiting, number: Id, asked: Asking, form: Posted) -> Response:
    with form.attempt():
        do = form.choice("do", ("register", "ticket", "unregister"))
        entry = Register("ticket" if do == "ticket" else "balance")
        command = Unregister() if do == "unregister" else entry
        await visit.office.submit(visit.me, (number, 0), command)
        game = visit.office.live.room.tournaments.get(number)
        table = game.table_of(visit.me.id) if game else None
        return redirect(f"/table/{number}-{table.number}" if table else f"/tournament/{number}")
    return await tournament_page(visit, number, asked, form)


@router.get("/rules")
async def rules(visit: Visiting, number: Id) -> Response:
    director = await visit.office.director(visit.me, number)
    return visit.page(
        "tournament/rules.html",
        number=number,
        plan=director.plan,
        is_open=not director.closed,
        topics=topics(visit, director.plan.rules, "tournament"),
    )


@router.get("/results.csv")
async def spreadsheet(visit: Visiting, number: Id) -> Response:
    director = await visit.office.director(visit.me, number)
    if director.stage in ("registering", "running"):
        raise Refusal("stale", "The results come when the tournament is over.")
    rows = visit.site.scoreboards.standings(number, director, None, now_ms()).rows
    sheet = await visit.office.read(standings_csv, rows, director.plan.decimals)
    return sheets.download(sheet, f"tournament-{number}", "csv")


@router.post("/floor")
async def rule(visit: Visiting, number: Id, asked: Asking, form: Posted) -> Response:
    if form["do"] == "cash":
        access.check_power(visit.me, "cash")
        director = await visit.office.director(visit.me, number)
    else:
        director = await _as_floor(visit, number)
    with form.attempt():
        command = await floor_form.read_ruling(form, visit.office, director)
        await visit.office.submit(visit.me, (number, 0), command)
        return redirect(f"/tournament/{number}")
    return await tournament_page(visit, number, asked, form)


@router.get("/cancel")
async def preview_refunds(visit: Visiting, number: Id, page: PageNumber = 1) -> Response:
    return await _refunds_page(visit, number, page, Form())


@router.post("/cancel")
async def cancel(visit: Visiting, number: Id, form: Posted) -> Response:
    await _check_may_cancel(visit, number)
    with form.attempt():
        option = OPTIONS[form.choice("option", OPTIONS)]
        why = form.line("why", "A reason", floor_form.MAX_WHY_LENGTH)
        await visit.office.submit(visit.me, (number, 0), Cancel(option, why=why))
        return redirect(f"/tournament/{number}")
    return await _refunds_page(visit, number, 1, form)


async def _as_floor(visit: Visit, number: int) -> Director:
    director = await visit.office.director(visit.me, number)
    if not is_floor(visit, director):
        raise Refusal("forbidden", f"Only the {'host' if director.host else 'floor'} may do that.")
    return director


async def _check_may_cancel(visit: Visit, number: int) -> None:
    if (await _as_floor(visit, number)).host != visit.me.id:
        access.check_power(visit.me, "manage")


async def _refunds_page(visit: Visit, number: int, page: int, form: Form) -> Response:
    """FLT-7."""
    await _check_may_cancel(visit, number)
    game = visit.office.live.room.tournaments.get(number)
    if game is None or game.director.stage not in ("registering", "running"):
        return redirect(f"/tournament/{number}")
    director, stacks = game.director, game.stacks()
    refunds, barred = {}, {}
    for option in OPTIONS.values():
        try:
            refunds[option] = cancelling.refunds(director, option, stacks)
        except Refusal as refusal:
            barred[option] = refusal.reason
    rows = visit.site.scoreboards.standings(number, director, game, now_ms()).rows
    return visit.page(
        "tournament/cancel.html",
        number=number,
        director=director,
        plan=director.plan,
        is_open=True,
        form=form,
        players=Page(rows, page, REFUNDS_SHOWN),
        refunds=refunds,
        left_to_refund=cancelling.left_to_refund(director),
        barred=barred,
        person=visit.office.directory.person,
    )
