"""The way into the office."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office.roles import POWERS
from floorman.web.office_tabs import office_tabs
from floorman.web.visit import Visiting, needs, redirect

router = APIRouter(prefix="/office")


@router.get("", dependencies=[needs(*POWERS["owner"])])
async def office(visit: Visiting) -> Response:
    return redirect(next((path for _, path in office_tabs(visit.me)), "/lobby"))
