"""An evening's results. Their link opens them to anyone, and lets nobody into the game."""

from datetime import UTC, datetime

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office import evenings, groups
from floorman.office.results import results_of
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.web import sheets
from floorman.web.languages import translator
from floorman.web.results_export import as_csv, as_text
from floorman.web.routes.groups import own_group
from floorman.web.visit import Id, Visiting, redirect

router = APIRouter()


@router.get("/table/{game}-{_table_no}/results")
async def results_of_table(visit: Visiting, game: Id, _table_no: Id) -> Response:
    evening = await visit.office.read(evenings.of_game, game)
    if evening is None:
        raise Refusal("not_found", "Only a home game has a page of results.")
    await own_group(visit, evening.group)
    return redirect(f"/results/{evening.token}")


@router.get("/results/{token}.csv")
async def spreadsheet(visit: Visiting, token: str) -> Response:
    results = await results_of(visit.office, token)
    day = datetime.fromtimestamp(results.evening.began_at // 1000, UTC).date()
    return sheets.download(as_csv(results), f"results-{day}", "csv")


@router.get("/results/{token}")
async def results_page(visit: Visiting, token: str) -> Response:
    results = await results_of(visit.office, token)
    friends = await visit.office.read(groups.friends, results.group.id)
    link = visit.link(f"/results/{token}")
    friend, home = friends.get(visit.member.id) if visit.member else None, visit.site.home
    ended_at = results.evening.ended_at or now_ms()
    is_tonight = now_ms() - ended_at < evenings.LONGEST_BREAK_MS
    return visit.page(
        "home/results.html",
        results=results,
        link=link,
        text=as_text(results, link, translator(visit.language)),
        friend=friend,
        is_host=friend and await home.is_host(results.group, visit.me),
        is_tonight=is_tonight,
        games=home.tonight(results.group) if is_tonight else [],
    )
