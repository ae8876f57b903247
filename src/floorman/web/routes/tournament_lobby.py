"""The lobby's tournaments, open and past."""

from collections.abc import Callable
from typing import Literal

from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.tournament.state import TournamentGame
from floorman.office import tournament_records
from floorman.office.tournament_records import PAGE_LENGTH
from floorman.tournament.plan import Plan
from floorman.views.schedule import TournamentRow, schedule
from floorman.web.paging import Page, PageNumber
from floorman.web.routes.live_public import live_events_for
from floorman.web.visit import Visit, Visiting

router = APIRouter()

Books = Literal["", "money", "play"]

_KINDS: dict[str, Callable[[Plan], object]] = {
    "Sit-and-go": lambda plan: plan.starts_at is None,
    "Scheduled": lambda plan: plan.starts_at,
    "Freeroll": lambda plan: not plan.price,
    "Rebuy": lambda plan: plan.rebuy or plan.add_on,
    "Bounty": lambda plan: plan.bounty,
    "Satellite": lambda plan: plan.ticket,
}
_SHOWS: dict[str, Callable[[TournamentRow], bool]] = {
    "Open for entry": lambda row: row.takes_entries,
    "Running": lambda row: row.stage == "running",
    "Mine": lambda row: row.playing,
}


async def tournaments_for(visit: Visit) -> list[TournamentRow]:
    me, door = visit.me, visit.office.door
    return await visit.office.live.read(
        lambda _: schedule((g for g in door.listed(me) if isinstance(g, TournamentGame)), me.id)
    )


@router.get("/lobby/tournaments")
async def open_ones(
    visit: Visiting, book: Books = "", kind: str = "", show: str = "", page: PageNumber = 1
) -> Response:
    rows = await tournaments_for(visit)
    matching = [
        row
        for row in rows
        if book in ("", row.plan.book)
        and _KINDS.get(kind, bool)(row.plan)
        and _SHOWS.get(show, bool)(row)
    ]
    return visit.page(
        "tournament/lobby.html",
        listed=Page(matching, page, PAGE_LENGTH),
        any_open=bool(rows),
        live_events=live_events_for(visit, book),
        book=book,
        menus=[("kind", "Any format", _KINDS, kind), ("show", "Any stage", _SHOWS, show)],
    )


@router.get("/lobby/results")
async def past_ones(
    visit: Visiting, book: Books = "", own: bool = False, page: PageNumber = 1
) -> Response:
    rows = await visit.office.read(tournament_records.past, visit.me, book, own, page)
    return visit.page(
        "tournament/past.html",
        rows=rows[:PAGE_LENGTH],
        page=page,
        more=len(rows) > PAGE_LENGTH,
        book=book,
        own=own,
        person=visit.office.directory.person,
    )


@router.get("/notices")
async def notices(visit: Visiting, besides: int = 0, staff: bool = False) -> Response:
    """The part of every page that calls a member to their tournament."""
    if staff:
        visit.language = "en"
    return visit.page("notices.html", this_game=besides)
