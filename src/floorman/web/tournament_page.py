"""All that a tournament's page shows one reader."""

from functools import partial
from typing import Annotated, Any

from fastapi import Depends, Query
from msgspec import Struct
from starlette.responses import Response

from floorman.money.transfers import is_tab, member_account, ticket_account
from floorman.office import members, tournament_records
from floorman.runtime.live import now_ms
from floorman.store import ledger
from floorman.tournament import clock, entries, places
from floorman.tournament.state import Director
from floorman.views import wire
from floorman.views.standings import Standing, Standings
from floorman.web import floor_form
from floorman.web.forms import Form
from floorman.web.paging import Page, PageNumber
from floorman.web.rendering import TEMPLATES
from floorman.web.routes.tables import invite_url
from floorman.web.visit import Visit

PLAYERS_SHOWN = 25
TABLES_SHOWN = 10


class Asked(Struct):
    q: str
    page: int
    tables: int
    live: bool
    """Only the parts that change, for the page's script."""


async def _asked(
    q: Annotated[str, Query(max_length=100)] = "",
    page: PageNumber = 1,
    tables: PageNumber = 1,
    live: bool = False,
) -> Asked:
    return Asked(q.strip(), page, tables, live)


Asking = Annotated[Asked, Depends(_asked)]


def is_floor(visit: Visit, director: Director) -> bool:
    return visit.me.may("floor") or visit.me.id == director.host


async def tournament_page(visit: Visit, number: int, asked: Asked, form: Form) -> Response:
    office, me, room = visit.office, visit.me, visit.office.live.room
    director = await office.director(me, number)
    plan, on_floor = director.plan, is_floor(visit, director)
    found = await office.read(members.named_like, asked.q) if asked.q else None
    remarks = await office.read(tournament_records.floor_remarks, number) if on_floor else []
    link = await invite_url(visit, number) if plan.private and not asked.live else None
    with office.database.read() as connection:
        balance = ledger.balance(connection, plan.book, member_account(me.id))
        in_tickets = ledger.balance(connection, plan.book, ticket_account(me.id, plan.price))

    # Nothing is awaited from here until the page is written, so it shows one instant.
    now, game = now_ms(), room.tournaments.get(number)
    board = visit.site.scoreboards.standings(number, director, game, now)
    own_row, table = board.row_of.get(me.id), game.table_of(me.id) if game else None
    wait_ms = visit.site.scoreboards.wait_ms(now)
    if on_floor and game:
        floor_form.fill_in(form, director, board.bands, office.settings.time_zone)
    response = visit.page(
        "tournament/live.html" if asked.live else "tournament/page.html",
        **_figures(visit, number, director, board, now),
        form=form,
        asked=asked,
        players=Page(_matching(board, found), asked.page, PLAYERS_SHOWN),
        tables=Page(board.tables, asked.tables, TABLES_SHOWN),
        player=director.players.get(me.id),
        own=None if own_row is None else board.rows[own_row],
        own_page=(own_row or 0) // PLAYERS_SHOWN + 1,
        seat=table.number if table else 0,
        bar=entries.bar_to_entry(director, me.id),
        balance=None if is_tab(plan.book) else balance,
        tickets=in_tickets // plan.price if plan.price else 0,
        flights=[
            (other.id, other.plan)
            for other in (room.tournaments.values() if plan.flights else ())
            if other.plan.flight and other.plan.flight.final == number
        ],
        on_floor=on_floor,
        manages=me.may("manage") or me.id == director.host,
        remarks=remarks,
        link=link,
        is_here=lambda member: member == me.id or room.is_watching(member, number),
        wait_ms=wait_ms,
        this_game=number,
    )
    write = partial(_bulletin, visit, number, director, board, now)
    shared, readers = visit.site.bulletins.next_delivery(room, number, write, wait_ms, now)
    bulletins = [shared + _own_standing(director, board, reader.member) for reader in readers]
    await office.live.durable()
    for reader, html in zip(readers, bulletins, strict=True):
        reader.send(wire.Bulletin(html))
    return response


def _bulletin(visit: Visit, number: int, director: Director, board: Standings, now: int) -> str:
    """The page's live parts as they are for nobody in particular."""
    room = visit.office.live.room
    return TEMPLATES.get_template("tournament/bulletin.html").render(
        _figures(visit, number, director, board, now),
        me=None,
        room=visit.office.settings,
        query={},
        asked=Asked("", 1, 1, live=True),
        players=Page(board.rows, 1, PLAYERS_SHOWN),
        tables=Page(board.tables, 1, TABLES_SHOWN),
        own=None,
        seat=0,
        wait_ms=0,
        is_here=lambda member: room.is_watching(member, number),
    )


def _own_standing(director: Director, board: Standings, member: int) -> str:
    row = board.row_of.get(member)
    if row is None or board.rows[row].out or director.stage != "running":
        return ""
    standing = TEMPLATES.get_template("tournament/standing.html")
    return standing.render(director=director, own=board.rows[row])


def _figures(
    visit: Visit, number: int, director: Director, board: Standings, now: int
) -> dict[str, Any]:
    return {
        "number": number,
        "director": director,
        "plan": director.plan,
        "is_open": director.stage in ("registering", "running"),
        "board": board,
        "takes_entries": entries.is_taking_entries(director),
        "level_left_ms": clock.level_left_ms(director, now),
        "next_prize": places.prize_for(director, director.left) if director.prizes else 0,
        "person": visit.office.directory.person,
        "now": now,
    }


def _matching(board: Standings, found: list[int] | None) -> list[Standing]:
    if found is None:
        return board.rows
    return [board.rows[i] for i in sorted(board.row_of[m] for m in found if m in board.row_of)]
