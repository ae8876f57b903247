"""What waits on the floor: requests, frozen tables and frozen tournaments."""

from collections.abc import Mapping

from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.cash.state import CashGame, Request
from floorman.games.commands import Answer
from floorman.games.kinds import EitherGame
from floorman.games.terms import Terms
from floorman.games.tournament.state import TournamentGame
from floorman.office.open_games import every_game, published
from floorman.tournament.plan import Plan
from floorman.web.forms import Form, Posted
from floorman.web.visit import Id, Visit, Visiting, needs, redirect

router = APIRouter(prefix="/office")


@router.get("/requests", dependencies=[needs("floor")])
async def requests_page(visit: Visiting) -> Response:
    return await _requests_page(visit, Form())


@router.post("/requests/{game}-{table_no}/{request}", dependencies=[needs("floor")])
async def answer(visit: Visiting, game: Id, table_no: Id, request: Id, form: Posted) -> Response:
    with form.attempt():
        said = form.choice("answer", ("approve", "decline", "draw"))
        command = Answer(request=request, approve=said != "decline", draw=said == "draw")
        await visit.office.submit(visit.me, (game, table_no), command)
        return redirect("/office/requests")
    return await _requests_page(visit, form)


async def _requests_page(visit: Visit, form: Form) -> Response:
    return visit.page(
        "office/requests.html",
        form=form,
        requests=await visit.office.live.read(waiting_on_the_floor),
        frozen=await visit.office.live.read(
            lambda _: frozen_tables(every_game(visit.office.live.room))
        ),
        stopped=await visit.office.live.read(
            lambda _: frozen_tournaments(visit.office.live.room.tournaments)
        ),
        paused=await visit.office.live.read(
            lambda _: paused_tournaments(visit.office.live.room.tournaments)
        ),
        person=visit.office.directory.person,
    )


def paused_tournaments(games: Mapping[int, TournamentGame]) -> list[TournamentGame]:
    """By the floor or by a restore, so only the floor ends it. A host has their own."""
    return [
        game
        for game in games.values()
        if game.director.stage == "running" and not game.host
        if "floor" in game.director.holds and "frozen" not in game.director.holds
    ]


def waiting_on_the_floor(games: Mapping[int, CashGame]) -> list[tuple[str, Terms, Request, bool]]:
    """Oldest first, each with whether the floor may order a draw (CSH-21). A host has their own."""
    waiting = [
        (
            f"{game.id}-{table.number}",
            game.terms,
            request,
            request.kind == "table" and table.players() < game.terms.rules.cash.draw_to_move_below,
        )
        for game in games.values()
        if not game.host
        for table in game.tables.values()
        for request in table.requests.values()
        if request.needs_floor
    ]
    return sorted(waiting, key=lambda each: each[2].at)


def frozen_tables(games: list[EitherGame]) -> list[tuple[str, Terms | Plan]]:
    return [
        (f"{game.id}-{table.number}", published(game))
        for game in games
        for table in game.tables.values()
        if table.frozen
    ]


def frozen_tournaments(games: Mapping[int, TournamentGame]) -> list[TournamentGame]:
    """Too few came back after an outage, so nothing moves until the floor decides (FLT-2)."""
    return [game for game in games.values() if "frozen" in game.director.holds and not game.host]
