"""The operator's pages for what waits on the floor, and for the room's settings."""

from collections.abc import Mapping
from typing import get_args

from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.cash.state import CashGame, Request
from floorman.games.commands import Answer
from floorman.games.kinds import EitherGame
from floorman.games.terms import Terms
from floorman.games.tournament.state import TournamentGame
from floorman.office import colours, maintenance
from floorman.office.open_games import every_game, published
from floorman.office.recurrence import wall_text, zone_named, zone_names
from floorman.office.settings import MAX_ROOM_NAME_LENGTH, Hosting
from floorman.runtime.live import now_ms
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
        person=visit.office.directory.person,
    )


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


@router.get("/settings", dependencies=[needs("manage")])
async def settings_page(visit: Visiting, saved: bool = False) -> Response:
    return settings_form_page(visit, Form(), saved=saved)


@router.post("/settings", dependencies=[needs("manage")])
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


@router.post("/settings/maintenance", dependencies=[needs("manage")])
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
