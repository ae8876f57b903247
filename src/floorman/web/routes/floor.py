"""The operator's pages for what waits on the floor, and for the room's settings."""

from collections.abc import Mapping
from typing import get_args

from fastapi import APIRouter, Depends
from starlette.responses import Response

from floorman.games.cash.state import CashGame, Request
from floorman.games.commands import Answer
from floorman.games.terms import Terms
from floorman.office.settings import MAX_ROOM_NAME_LENGTH, Hosting
from floorman.web.forms import Form, Posted
from floorman.web.rule_choices import chosen_rules, current_choice, rule_choices
from floorman.web.visit import Id, Visit, Visiting, redirect, staff_only

router = APIRouter(prefix="/office", dependencies=[Depends(staff_only)])


@router.get("/requests")
async def requests_page(visit: Visiting) -> Response:
    return await _requests_page(visit, Form())


@router.post("/requests/{game}-{table_no}/{request}")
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
        requests=await visit.office.live.read(_waiting_on_the_floor),
        frozen=await visit.office.live.read(_frozen_tables),
        person=visit.office.directory.person,
    )


def _waiting_on_the_floor(games: Mapping[int, CashGame]) -> list[tuple[str, Terms, Request, bool]]:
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


def _frozen_tables(games: Mapping[int, CashGame]) -> list[tuple[str, Terms]]:
    return [
        (f"{game.id}-{table.number}", game.terms)
        for game in games.values()
        for table in game.tables.values()
        if table.frozen
    ]


@router.get("/settings")
async def settings_page(visit: Visiting, saved: bool = False) -> Response:
    room = visit.office.settings
    typed = {"room_name": room.name, "hosting": room.hosting, "preset": current_choice(room.rules)}
    return _settings_page(visit, Form(typed), saved=saved)


@router.post("/settings")
async def save_settings(visit: Visiting, form: Posted) -> Response:
    with form.attempt():
        await visit.office.change_settings(
            name=form.line("room_name", "The room's name", MAX_ROOM_NAME_LENGTH),
            hosting=form.choice("hosting", get_args(Hosting)),
            rules=chosen_rules(form, visit.office.settings.rules),
        )
        return redirect("/office/settings?saved=1")
    return _settings_page(visit, form, saved=False)


def _settings_page(visit: Visit, form: Form, *, saved: bool) -> Response:
    presets = rule_choices(visit.office.settings.rules)
    return visit.page("office/settings.html", form=form, saved=saved, presets=presets)
