"""The lobby and its waiting lists."""

from collections.abc import Mapping
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from msgspec import Struct
from starlette.responses import Response

from floorman.games.cash.state import CashGame
from floorman.games.commands import JoinList, LeaveList
from floorman.rules.settings import Limit
from floorman.runtime.live import now_ms
from floorman.table.stakes import quoted
from floorman.views.lobby import GameRow, lobby
from floorman.web.forms import Posted
from floorman.web.routes.live_public import live_events_for
from floorman.web.routes.tournament_lobby import tournaments_for
from floorman.web.visit import Id, Visit, Visiting, as_json, own_path, redirect

router = APIRouter()

STAKES_SHOWN = 50
TABLES_SHOWN = 12
"""Of one stake, unless it is asked for by itself."""


class Filters(Struct):
    book: str
    game: str
    limit: str
    stakes: str
    free: bool
    only: int
    skip: int

    def lets_through(self, row: GameRow) -> bool:
        return (
            self.book in ("", row.book)
            and self.game in ("", row.variant)
            and self.limit in ("", row.limit)
            and self.stakes in ("", stakes_key(row))
            and self.only in (0, row.id)
            and (not self.free or any(table.free for table in row.tables))
        )


async def _filters(
    book: Literal["", "money", "play"] = "",
    game: str = "",
    limit: Literal["", Limit] = "",
    stakes: str = "",
    free: bool = False,
    only: int = 0,
    skip: Annotated[int, Query(ge=0)] = 0,
) -> Filters:
    return Filters(book, game, limit, stakes, free, only, skip)


Filtered = Annotated[Filters, Depends(_filters)]


def stakes_key(row: GameRow) -> str:
    return "{}-{}-{}".format(row.book, *quoted(row.variant, row.small_blind, row.big_blind))


async def rows_for(visit: Visit) -> list[GameRow]:
    """The games that the visitor may reach. Others' home games are not the lobby's business."""
    me, door = visit.me, visit.office.door

    def look(games: Mapping[int, CashGame]) -> list[GameRow]:
        return lobby(
            {game.id: games[game.id] for game in door.listed(me) if game.id in games}, me.id
        )

    rows = await visit.office.live.read(look)
    return sorted(rows, key=lambda row: (row.book != "tab", row.book, row.big_blind, row.id))


@router.get("/lobby")
async def lobby_page(visit: Visiting, filters: Filtered) -> Response:
    return await _page(visit, "lobby.html", filters)


@router.get("/lobby/games")
async def lobby_games(visit: Visiting, filters: Filtered) -> Response:
    """The part of the page that its script keeps fresh."""
    return await _page(visit, "lobby_games.html", filters)


async def _page(visit: Visit, template: str, filters: Filters) -> Response:
    rows = await rows_for(visit)
    every_table = [table for row in rows for table in row.tables]
    shown = []
    matching = [row for row in rows if filters.lets_through(row)][filters.skip :]
    further = visit.request.url.include_query_params(skip=filters.skip + STAKES_SHOWN)
    for row in matching[:STAKES_SHOWN]:
        tables = [table for table in row.tables if table.free or not filters.free]
        if len(tables) > TABLES_SHOWN and not filters.only:
            tables.sort(key=lambda table: (not table.seated, not table.free))
            shown.append((row, tables[:TABLES_SHOWN], len(tables) - TABLES_SHOWN))
        else:
            shown.append((row, tables, 0))
    response = visit.page(
        template,
        filters=filters,
        here=f"/lobby?{visit.request.url.query}",
        stakes={stakes_key(row): row for row in rows},
        dealt={row.variant for row in rows},
        shown=shown,
        further=f"/lobby?{further.query}" if len(matching) > STAKES_SHOWN else None,
        mine=[table for table in every_table if table.seated],
        calls=[table for table in every_table if table.called_until],
        players=sum(table.players for table in every_table),
        table_count=len(every_table),
        live_events=live_events_for(visit, filters.book),
        tournaments=[
            row for row in await tournaments_for(visit) if filters.book in ("", row.plan.book)
        ],
    )
    response.headers["X-Now"] = str(now_ms())
    return response


@router.post("/lobby/{game}/list")
async def join_or_leave_list(visit: Visiting, game: Id, form: Posted) -> Response:
    joins = form.choice("do", ("join", "leave")) == "join"
    await visit.office.submit(visit.me, (game, 0), JoinList() if joins else LeaveList())
    return redirect(own_path(form["next"]))


@router.get("/api/lobby")
async def lobby_json(visit: Visiting) -> Response:
    return as_json({"games": await rows_for(visit)})


@router.get("/api/my-tables")
async def my_tables(visit: Visiting) -> Response:
    member = visit.me.id

    def look(games: Mapping[int, CashGame]) -> list[GameRow]:
        return lobby({n: game for n, game in games.items() if game.tables_of(member)}, member)

    seats = [
        {"id": f"{game.id}-{number}", "name": f"{game.plan.name}, table {number}"}
        for game in visit.office.live.room.tournaments.values()
        for number in game.tables_of(member)
    ]
    rows = await visit.office.live.read(look)
    cash = [{"id": t.id, "name": t.name} for row in rows for t in row.tables if t.seated]
    return as_json(cash + seats)
