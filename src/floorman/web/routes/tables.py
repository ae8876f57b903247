"""The table's page, its rules, its private link, and the JSON that it asks for."""

import re

from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.cash.state import CashGame
from floorman.games.kinds import EitherGame
from floorman.money.transfers import is_tab, member_account
from floorman.office import evenings, game_links, groups, play_chips
from floorman.office.open_games import published
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store import ledger
from floorman.store.hands import game_kind
from floorman.views.table import table_key
from floorman.web.qr import qr_svg
from floorman.web.routes.house_rules import topics
from floorman.web.sockets.viewer import MAX_WATCHED
from floorman.web.visit import Visit, Visiting, as_json, redirect

router = APIRouter()

_TABLE_ID = re.compile(r"[1-9][0-9]{0,11}-(0|[1-9][0-9]{0,5})")


def game_at(visit: Visit, table_id: str) -> tuple[int, EitherGame]:
    """The number and state of a table's game, if the visitor may reach it."""
    if not _TABLE_ID.fullmatch(table_id):
        raise Refusal("not_found", "There is no such table.")
    number, _ = table_key(table_id)
    return number, visit.office.door.game(visit.me, number)


async def invite_url(visit: Visit, number: int) -> str | None:
    """The link that lets others into a private game. A home game's is its group's."""
    game = visit.office.live.room.game(number)
    if game is None or not visit.office.door.is_invited(visit.me, game):
        return None
    if game.host:
        group = await visit.office.read(groups.group_of_tab, game.book)
        return visit.link(f"/join/{group.token}")
    number = game_links.link_of(number, game.head)
    token = await visit.office.read(game_links.link_token, number)
    if token is None and published(game).private:
        token = await visit.office.write(game_links.make_link, number)
    return visit.link(f"/private/{token}") if token else None


@router.get("/table/{table_id}")
async def table(visit: Visiting, table_id: str) -> Response:
    number = table_key(table_id)[0] if _TABLE_ID.fullmatch(table_id) else 0
    visit.office.live.room.check_is_up()
    if tournament := visit.office.live.room.tournaments.get(number):
        if table_key(table_id)[1] not in tournament.open_tables:
            own = tournament.table_of(visit.me.id)
            return redirect(f"/table/{number}-{own.number}" if own else f"/tournament/{number}")
    elif await visit.office.read(game_kind, number) == "tournament":
        return redirect(f"/tournament/{number}")
    is_open = visit.office.live.room.game(number) is not None
    if not is_open and await visit.office.read(evenings.of_game, number) is not None:
        return redirect(f"/table/{table_id}/results")
    _, game = game_at(visit, table_id)
    if table_key(table_id)[1] not in game.open_tables:
        raise Refusal("not_found", "That table has closed. The lobby shows the stake's others.")
    return await _table_page(visit, [table_id])


@router.get("/tables")
async def tables(visit: Visiting) -> Response:
    """Several tables in one window. Those that have closed are left out."""
    asked = list(dict.fromkeys(visit.request.query_params.getlist("t")))
    if len(asked) > MAX_WATCHED:
        raise Refusal("too_large", f"One window shows at most {MAX_WATCHED} tables.")
    games = visit.office.door.reachable(visit.me)
    keys = {table_id: table_key(table_id) for table_id in asked if _TABLE_ID.fullmatch(table_id)}
    shown = [
        table_id
        for table_id, (number, table_no) in keys.items()
        if number in games and table_no in games[number].open_tables
    ]
    return await _table_page(visit, shown) if shown else redirect("/lobby")


async def _table_page(visit: Visit, table_ids: list[str]) -> Response:
    number, game = game_at(visit, table_ids[0])
    return visit.page(
        "table.html",
        table_id=table_ids[0],
        table_ids=table_ids,
        title=published(game).name if len(table_ids) == 1 else "Your tables",
        invite_url=await invite_url(visit, number),
    )


@router.get("/table/{table_id}/rules")
async def rules(visit: Visiting, table_id: str) -> Response:
    _, game = game_at(visit, table_id)
    if not isinstance(game, CashGame):
        return redirect(f"/tournament/{game.id}/rules")
    terms = game.terms
    return visit.page(
        "rules.html",
        terms=terms,
        table_id=table_id if table_key(table_id)[1] in game.open_tables else None,
        topics=topics(visit, terms.rules, "cash"),
    )


@router.get("/table/{table_id}/qr.svg")
async def invitation_as_qr(visit: Visiting, table_id: str) -> Response:
    link = await invite_url(visit, game_at(visit, table_id)[0])
    if link is None:
        raise Refusal("not_found", "Only a private game has a link to invite others by.")
    return Response(qr_svg(link), media_type="image/svg+xml")


@router.get("/private/{token}")
async def follow_private_link(visit: Visiting, token: str) -> Response:
    office = visit.office
    number = await office.read(game_links.linked_game, token)
    if number is None or office.live.room.game(number) is None:
        raise Refusal("not_found", "That link is wrong, or its game has ended.")
    await office.write(game_links.admit, number, visit.me.id)
    if number in office.live.room.tournaments:
        return redirect(f"/tournament/{number}")
    open_tables = office.door.game(visit.me, number).open_tables
    return redirect(f"/table/{number}-{min(open_tables)}" if open_tables else "/lobby")


@router.get("/api/tables/{table_id}/balance")
async def balance(visit: Visiting, table_id: str) -> Response:
    book = game_at(visit, table_id)[1].book
    if is_tab(book):
        return as_json({"balance": None})
    account = member_account(visit.me.id)
    return as_json({"balance": await visit.office.read(ledger.balance, book, account)})


@router.post("/api/play-chips")
async def refill(visit: Visiting) -> Response:
    """Fill a low balance up. Any other stays as it is."""
    return as_json({"balance": await visit.office.write(play_chips.refill, visit.me.id, now_ms())})
