"""Choosing a language, which the browser then remembers."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.web.forms import Posted
from floorman.web.languages import COOKIE, LANGUAGES
from floorman.web.visit import Visiting, own_path, redirect

router = APIRouter()

_YEAR_SECONDS = 365 * 86_400


@router.post("/language")
async def choose_language(visit: Visiting, form: Posted) -> Response:
    response = redirect(own_path(form["next"], "/"))
    chosen = form.choice("language", LANGUAGES)
    response.set_cookie(
        COOKIE, chosen, max_age=_YEAR_SECONDS, httponly=True, samesite="lax", secure=visit.is_secure
    )
    return response
