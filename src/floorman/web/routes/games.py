"""How to play each game (MEM-4)."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.refusal import Refusal
from floorman.table.mixes import GAME_NAMES, most_seats, usual_limit
from floorman.web.visit import Visiting

router = APIRouter()


@router.get("/games")
async def games(visit: Visiting) -> Response:
    return visit.page("games/list.html")


@router.get("/games/{key}")
async def game(visit: Visiting, key: str) -> Response:
    if key not in GAME_NAMES:
        raise Refusal("not_found", "The room does not deal that game.")
    return visit.page("games/guide.html", key=key, limit=usual_limit(key), seats=most_seats(key))
