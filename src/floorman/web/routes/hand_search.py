"""Searching one's own hands."""

from typing import NamedTuple, get_args
from urllib.parse import urlencode

from fastapi import APIRouter
from sqlalchemy import Connection
from starlette.responses import Response

from floorman.office import members
from floorman.office.names import name_key
from floorman.office.review.search import (
    PAGE_LENGTH,
    Place,
    Result,
    Scope,
    Search,
    find_hands,
    recent_games,
)
from floorman.office.statement import NO_END
from floorman.store.hands import hand_at
from floorman.views.history import Glance, glance
from floorman.web.forms import Form
from floorman.web.review_form import MOST_BIG_BLINDS, game_choices, read_scope
from floorman.web.visit import Visit, Visiting

router = APIRouter()


class Row(NamedTuple):
    place: Place
    hand: Glance


@router.get("/account/hands")
async def search_page(visit: Visiting) -> Response:
    me, asked = visit.me, visit.request.query_params
    visit.site.review.rate.spend(me.id)
    form, scope = Form(asked), Scope()
    rows: list[Row] = []
    with form.attempt():
        scope = read_scope(form, visit.office.settings.time_zone)
        rows = await visit.office.read(_rows, me.id, await _read_search(visit, form, scope))
    filters = {name: value for name, value in asked.items() if value and name != "older"}
    older = None
    if len(rows) > PAGE_LENGTH:
        older = urlencode(filters | {"older": "-".join(map(str, rows[PAGE_LENGTH - 1].place))})
    recent = await visit.office.read(recent_games, me.id, Scope())
    return visit.page(
        "review/search.html",
        form=form,
        rows=rows[:PAGE_LENGTH],
        terms=await visit.site.review.terms_of({row.place.game for row in rows}),
        games=await game_choices(visit, recent, scope.game),
        filters=urlencode(filters),
        older=older,
    )


async def _read_search(visit: Visit, form: Form, scope: Scope) -> Search:
    opponents = None
    if name := form.line("opponent", "A name", 100, required=False):
        opponents = await visit.office.read(members.namesakes, name_key(name))
    return Search(
        scope=scope,
        opponents=opponents,
        result=form.choice("result", get_args(Result)),
        by_at_least=form.whole("by", 0, MOST_BIG_BLINDS, 0),
        older_than=_read_place(form) if form["older"] else None,
    )


def _read_place(form: Form) -> Place:
    parts = form["older"].split("-")
    fits = len(parts) == 4 and all(p.isdecimal() and len(p) < len(str(NO_END)) for p in parts)
    form.require("", fits, "That link to a later page is damaged. Search again.")
    return Place(*map(int, parts))


def _rows(connection: Connection, member: int, search: Search) -> list[Row]:
    return [
        Row(place, glance(filed, member))
        for place in find_hands(connection, member, search)
        if (filed := hand_at(connection, place.game, place.table_no, place.seq))
    ]
